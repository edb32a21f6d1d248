"""What surrounds a use. It takes many labels to learn from, so only a family's heads read it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ciyi.methods.heads import quantised, restored
from ciyi.records import Array, Ranges, Weights
from ciyi.text.batch import Batch
from ciyi.text.search import codes_of

_PART = "context"
_REACH, _BUCKETS = 30, 509  # characters on each side, and the columns that they are hashed to


class Lengths(NamedTuple):
    """Of each part of a use's context, beside its vector in the sense space."""

    before: float = 0.7
    after: float = 0.9
    characters: float = 0.6


def features(
    batch: Batch, vectors: Array, origin: Array, uses: Sequence[Ranges], lengths: Lengths
) -> Array:
    """The vectors of the characters before and after each use, and which characters are near."""
    sides = np.zeros((2, len(uses), len(origin)), np.float32)
    characters = np.zeros((len(uses), _BUCKETS), np.float32)
    for row, ranges in enumerate(uses):
        mention = batch.mention(ranges, "")
        text, start, end, windows = mention.line.folded, mention.start, mention.end, mention.windows
        # Whether the batch has a character outside the use's own windows depends on the view.
        if start > windows[0].first:
            sides[0, row] = vectors[ranges[0][0] - 1] - origin
        if end < windows[-1].last:
            sides[1, row] = vectors[ranges[-1][1]] - origin
        near = text[max(start - _REACH, 0) : start] + text[end : end + _REACH]
        characters[row, codes_of(near) % _BUCKETS] = 1
    return np.hstack([*map(_scaled, (*sides, characters), lengths)])


def head_part(weights: Array, usual: Array) -> Weights:
    """A row of `weights` for each sense. The word's `usual` context scores nothing."""
    part = quantised(_PART, weights)
    return part | {f"{_PART}_bias": (-restored(part, _PART) @ usual).astype(np.float32)}


def without(head: Weights) -> Weights:
    return {name: array for name, array in head.items() if not name.startswith(_PART)}


def scores(head: Weights, contexts: Array) -> Array:
    """What each use's context adds to each sense's score; nothing where either lacks one."""
    if _PART not in head or not contexts.size:
        return np.zeros(len(contexts) * len(head["bias"]), np.float32)
    added: Array = np.vecdot(contexts[:, None], restored(head, _PART)) + head[f"{_PART}_bias"]
    return added.ravel()


def _scaled(rows: Array, length: float) -> Array:
    scaled: Array = length * rows / np.maximum(np.sqrt(np.vecdot(rows, rows)), 1e-9)[:, None]
    return scaled
