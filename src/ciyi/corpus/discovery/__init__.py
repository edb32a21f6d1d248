"""Finding a word's senses by grouping its uses, with or without an entry."""
