"""Decide from jieba's cut alone whether a span stands as a word."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ciyi.records import Array
from ciyi.text import segmenter
from ciyi.text.line import Span

_NAME_TAGS = {"nrt", "ns", "nt", "i"}  # transliterations, places, organisations and idioms


def word_probabilities(candidates: Sequence[Span]) -> Array:
    """Near 1 for a token, less for a word inside a phrase, and 0 for the rest."""
    tokens_of = cache(segmenter.tokens)
    probabilities = np.zeros(len(candidates))
    for index, span in enumerate(candidates):
        window, start, end = span.context()
        touched = [token for token in tokens_of(window) if token.start < end and token.end > start]
        rest = [window[touched[0].start : start], window[end : touched[-1].end]]
        known = segmenter.in_dictionary(span.key)
        if len(touched) > 1:  # jieba would have joined a word that it knows
            probabilities[index] = 0.0 if known or any(rest) else 1.0
        elif not any(rest):
            probabilities[index] = 0.9
        elif touched[0].tag not in _NAME_TAGS and _is_phrase(span.key, *rest):
            probabilities[index] = 0.8
    return probabilities


def _is_phrase(word: str, before: str, after: str) -> bool:
    """True of 打电话 and 老中医, but not of 打算 or 科学家."""
    rest = before or after
    is_suffix = len(word) == 1 and bool(before)
    if (before and after) or is_suffix or len(word + rest) < 3:
        return False
    return len(rest) == 1 or segmenter.in_dictionary(rest)
