"""Help for a reader: annotated documents, vocabulary lists and flash cards."""
