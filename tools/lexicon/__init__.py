"""Check, file and compile the built-in lexicon."""
