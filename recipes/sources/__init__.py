"""Sentences from the public repositories that the recipe learns from."""

from recipes.sources.sentences import (
    Sentence,
    load_sentences,
    read_sentences,
    save_sentences,
    sentence_id,
)

__all__ = ["Sentence", "load_sentences", "read_sentences", "save_sentences", "sentence_id"]
