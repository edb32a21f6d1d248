"""Chinese text: folding, windows, marks and word boundaries."""
