"""Tell a split word, as in 吃了他的醋, from two words that meet by chance."""

from collections.abc import Sequence

import numpy as np

from ciyi.progress import chunks
from ciyi.records import Array, Weights
from ciyi.tagging.candidates import Claim
from ciyi.tagging.clues import bucket
from ciyi.tagging.method import sigmoid
from ciyi.tagging.vectors import mean_vectors
from ciyi.text.batch import Batch

_BONUS = 8.0  # enough to take its verb out of a listed word such as 吃了
_AT_ONCE = 1000
_SURE = 6.0  # log-odds of a boundary, past which more says nothing


def split_features(
    batch: Batch, vectors: Array, gaps: Array, claims: Sequence[Claim]
) -> tuple[Array, Array]:
    """For each candidate: a row of numbers, and the buckets of the characters around its parts."""
    edges = np.array([claim.ranges for claim in claims]).reshape(-1, 4)
    start, between, later, end = edges.T
    is_turned = np.array([not c.key.startswith(batch.text[slice(*c.ranges[0])]) for c in claims])
    first, second = (mean_vectors(vectors, [c.ranges[n : n + 1] for c in claims]) for n in (0, 1))
    verb, rest = np.where(is_turned[:, None], [second, first], [first, second])
    inside = mean_vectors(vectors, [((c.ranges[0][1], c.ranges[1][0]),) for c in claims])
    cuts = np.clip(gaps[edges] / _SURE, -1, 1)
    rows = np.hstack([verb, rest, inside, cuts, is_turned[:, None]], dtype=np.float32)

    codes, turned = batch.codes, is_turned.astype(np.uint64)
    distance = (later - between).astype(np.uint64)
    strings = [
        [distance],
        [codes[between]],
        [codes[later - 1]],
        [codes[between], codes[later - 1]],
        [codes[between], np.minimum(distance, 3)],
        [codes[start - 1]],
        [codes[end]],
        [codes[start], codes[later]],
        [codes[start], codes[between]],
        [codes[later - 1], codes[later]],
        [codes[end - 1], codes[end]],
        [(end - later + between - start).astype(np.uint64)],
    ]
    return rows, np.column_stack([bucket(n, turned, *one) for n, one in enumerate(strings)])


class SplitJudge:
    def __init__(self, weights: Weights) -> None:
        self._weights = {name: array.astype(np.float32) for name, array in weights.items()}

    def probabilities(self, rows: Array, buckets: Array) -> Array:
        weights = self._weights
        hidden = np.maximum(np.vecmat(rows, weights["rows"]) + weights["bias"], 0)
        scores = np.vecdot(hidden, weights["output"]) + weights["buckets"][buckets].sum(axis=1)
        return sigmoid(scores)

    def believed(
        self, batch: Batch, vectors: Array, gaps: Array, claims: Sequence[Claim]
    ) -> list[Claim]:
        """The likely candidates. Of two that share a character, the likelier."""
        if not claims:
            return []
        parts = (split_features(batch, vectors, gaps, some) for some in chunks(claims, _AT_ONCE))
        chances = np.concatenate([self.probabilities(*features) for features in parts])
        believed = []
        taken: set[int] = set()
        for row in np.argsort(-chances, kind="stable").tolist():
            places = {at for start, end in claims[row].ranges for at in range(start, end)}
            if chances[row] > self._weights["threshold"][0] and taken.isdisjoint(places):
                taken |= places
                believed.append(claims[row]._replace(bonus=_BONUS, probability=float(chances[row])))
        return believed
