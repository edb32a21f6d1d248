"""The finder: a small network that says where words end, and which characters are in names.

jieba and the word lists know the words, and the vectors know the sentence: 打 is free in 打电话,
not in 打算, and 高峰 is a name only in some.
"""

import numpy as np

from ciyi.records import Array, Weights
from ciyi.tagging.candidates import Listed
from ciyi.tagging.clues import clues, gap_buckets
from ciyi.text.batch import Batch


class Finder:
    def __init__(self, weights: Weights) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}

    def read(self, batch: Batch, listed: Listed, vectors: Array) -> tuple[Array, Array]:
        """The log-odds of a boundary before each character, and of each kind of name at it."""
        weights = self._weights
        # A product for each row, as a matrix product would round differently in each batch.
        sides = np.vecmat(vectors, weights["vectors"])
        for column in clues(batch, listed).T:
            sides += weights["clues"][column]
        left, right = _halves(sides)
        # Each gap has a vote on itself, on the character after it, and on the one before.
        votes = np.zeros((len(vectors) + 1, weights["output"].shape[1]), np.float32)
        votes[1:-1] = np.vecmat(np.maximum(left[:-1] + right[1:], 0), weights["output"])
        votes += weights["bias"]
        gaps = votes[:-1, 0] + weights["buckets"][gap_buckets(batch.codes)].sum(axis=1)
        on_next, on_last = _halves(votes[:, 1:])
        return gaps, on_next[:-1] + on_last[1:]


def _halves(rows: Array) -> Array:
    return rows.reshape(len(rows), 2, -1).swapaxes(0, 1)
