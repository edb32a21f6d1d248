"""Whole corpora: reading them, tagging them in resumable chunks, and concordances."""
