"""Decide whether a span stands as a word, from the encoder's vectors and jieba's cut together.

A small network gives each gap between two characters its probability of being a word boundary.
jieba knows the dictionary, and the vectors know the sentence: 打 is free in 打电话, not in 打算.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain, starmap
from operator import add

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

    def probabilities(self, contexts: Sequence[Context], vectors: Mapping[str, Array]) -> Array:
        """For each context, the probability that its span stands as a word."""
        offsets = list(accumulate(map(len, vectors), initial=0))
        boundaries = self._boundaries(np.concatenate(list(vectors.values())), clues(vectors))
        boundaries[offsets] = 1
        offset_of = dict(zip(vectors, offsets, strict=False))
        starts, ends, by_chance = np.array(
            [
                (
                    offset_of[window] + start,
                    offset_of[window] + end,
                    may_be_chance(window[start:end]),
                )
                for window, start, end in contexts
            ]
        ).T
        holds_together = 1 - by_chance * boundaries[starts + 1]
        found: Array = boundaries[starts] * boundaries[ends] * holds_together
        return found

    def _boundaries(self, rows: Array, row_clues: Array) -> Array:
        """The probability of a boundary before each row, and a last item for after them all."""
        # A product for each row, as a matrix product would round differently in each batch.
        sides = np.vecmat(rows, self._vector_weights)
        for column in row_clues.T:
            sides += self._clue_weights[column]
        left, right = np.hsplit(sides, 2)
        scores = np.vecdot(np.maximum(left[:-1] + right[1:], 0), self._output) + self._bias
        return np.pad(0.5 + 0.5 * np.tanh(scores / 2), 1)


def clues(windows: Iterable[str]) -> Array:
    """What jieba makes of each character of each window, as three indices: its place in its
    token, the token's tag, and whether it makes a dictionary word with the next character."""
    in_tokens: list[int] = []
    pairs: list[bool] = []
    for window in windows:
        in_tokens += chain.from_iterable(starmap(_token_clues, segmenter.tagged(window)))
        pairs += map(segmenter.in_dictionary, map(add, window, window[1:] + " "))
    return np.column_stack([np.reshape(in_tokens, (-1, 2)), CLUES - 1 - np.array(pairs)])


@lru_cache(maxsize=50_000)
def _token_clues(form: str, tag: str) -> tuple[int, ...]:
    """The first two clues of each character in turn."""
    known = segmenter.in_dictionary
    tag_clue = _SHAPES + (_TAGS.index(tag) if tag in _TAGS else len(_TAGS))
    found: list[int] = []
    for cut in range(1, len(form) + 1):
        shape = (min(len(form), _LONGEST_TOKEN) - 1) * 3 + (0 if cut == len(form) else min(cut, 2))
        found += shape * 8 + known(form) * 4 + known(form[:cut]) * 2 + known(form[cut:]), tag_clue
    return tuple(found)


def may_be_chance(word: str) -> bool:
    """Two words often meet by chance to spell a common third: 个人 in 一个人. A longer term, or
    one that jieba has never seen, is there on purpose, however its inside would be cut."""
    return len(word) == 2 and segmenter.in_dictionary(word)
