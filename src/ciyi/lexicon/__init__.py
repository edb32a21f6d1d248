"""What is known of words: senses, the dictionary and word lists. None of it knows an encoder."""
