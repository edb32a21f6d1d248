"""Encoders: folded windows in, a vector for each character out."""
