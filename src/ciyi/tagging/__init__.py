"""One analysis of a line, a stage a file. `analysis.py` runs them in order."""
