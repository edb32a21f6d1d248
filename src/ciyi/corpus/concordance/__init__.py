"""A word's occurrences in a corpus: finding them, counting them by sense, and showing them."""
