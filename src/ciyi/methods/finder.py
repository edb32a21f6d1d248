"""Decide whether a span stands as a word, from the encoder's vectors and jieba's cut together.

A small network gives each gap between two characters its probability of being a word boundary.
jieba knows the dictionary, and the vectors know the sentence: 打 is free in 打电话, not in 打算.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from ciyi.records import Array, Weights
from ciyi.text import segmenter
from ciyi.text.line import Context

_TAGS = "n v x uj m d r p a c nr ns nt nz nrt ng vn i l j f s t q b z zg eng".split()  # noqa: SIM905
_LONGEST_TOKEN = 5
_SHAPES = _LONGEST_TOKEN * 3 * 8
CLUES = _SHAPES + len(_TAGS) + 1 + 2  # how many values the columns of `clues` take together


class Finder:
    def __init__(self, weights: Weights) -> None:
        self._vector_weights = weights["vectors"].astype(np.float32)  # (width, 2 * hidden)
        self._clue_weights = weights["clues"].astype(np.float32)  # (CLUES, 2 * hidden)
        self._output = weights["output"].astype(np.float32)
        self._bias = float(weights["bias"][0])

    def boundaries(self, vectors: Mapping[str, Array]) -> dict[str, list[float]]:
        """For each window, the probability of a boundary at each offset from 0 to its length."""
        hidden = len(self._output)
        found = {}
        for window, rows in vectors.items():  # one at a time, so that rounding never varies
            sides = rows @ self._vector_weights + self._clue_weights[clues(window)].sum(axis=1)
            gaps = np.maximum(sides[:-1, :hidden] + sides[1:, hidden:], 0)
            scores = gaps @ self._output + self._bias
            found[window] = [1.0, *(0.5 + 0.5 * np.tanh(scores / 2)).tolist(), 1.0]
        return found

    def probabilities(self, contexts: Sequence[Context], vectors: Mapping[str, Array]) -> Array:
        boundaries = self.boundaries(vectors)
        return np.array([_as_a_word(context, boundaries[context.window]) for context in contexts])


def clues(window: str) -> Array:
    """What jieba makes of each character, as three indices: its place in its token, the token's
    tag, and whether it makes a dictionary word with the next character."""
    in_tokens = [clue for form, tag in segmenter.tagged(window) for clue in _token_clues(form, tag)]
    pairs = map(segmenter.in_dictionary, map(str.__add__, window, window[1:] + " "))
    return np.array(
        [(*clue, CLUES - 1 - pair) for clue, pair in zip(in_tokens, pairs, strict=True)]
    )


@lru_cache(maxsize=50_000)
def _token_clues(form: str, tag: str) -> tuple[tuple[int, int], ...]:
    tag_clue = _SHAPES + (_TAGS.index(tag) if tag in _TAGS else len(_TAGS))
    found = []
    for cut in range(1, len(form) + 1):
        place = 0 if cut == len(form) else min(cut, 2)
        whole, head, tail = map(segmenter.in_dictionary, (form, form[:cut], form[cut:]))
        shape = (min(len(form), _LONGEST_TOKEN) - 1) * 3 + place
        found.append((shape * 8 + whole * 4 + head * 2 + tail, tag_clue))
    return tuple(found)


def _as_a_word(context: Context, boundaries: Sequence[float]) -> float:
    window, start, end = context
    probability = boundaries[start] * boundaries[end]
    # Two words often meet by chance to spell a common third (一个人, 从马上). A longer
    # term, or one that jieba has never seen, is there on purpose, however it would be cut.
    if end - start == 2 and segmenter.in_dictionary(window[start:end]):
        probability *= 1 - boundaries[start + 1]
    return probability
