"""Checking, filing and reviewing the built-in lexicon's entries."""
