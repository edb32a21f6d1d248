"""From a batch's windows to a vector for each character, and for each use of a word."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ciyi.encoder.run import Encoder
from ciyi.records import Array, Ranges
from ciyi.text.batch import Batch, ranges_of


def character_vectors(encoder: Encoder, batch: Batch) -> Array:
    """A row for each place, from the window that it is read in. Between passages, zeros."""
    texts = [[line.folded[w.start : w.end] for w in windows] for line, windows in batch.passages]
    encoded = encoder.encode(text for own in texts for text in own)
    rows = [between := np.zeros_like(encoded[texts[0][0]][:1])]
    for own, (_, windows) in zip(texts, batch.passages, strict=True):
        for text, (start, _, first, last) in zip(own, windows, strict=True):
            rows.append(encoded[text][first - start : last - start])
        rows.append(between)
    return np.concatenate(rows)


def mean_vectors(vectors: Array, uses: Sequence[Ranges]) -> Array:
    """A row for each use: the mean of its characters' vectors."""
    ranges = np.fromiter(chain.from_iterable(chain.from_iterable(uses)), np.int64).reshape(-1, 2)
    places, counts = ranges_of(*ranges.T), np.fromiter(map(len, uses), np.int64)
    lengths = np.add.reduceat(ranges[:, 1] - ranges[:, 0], counts.cumsum() - counts)
    firsts = lengths.cumsum() - lengths
    means: Array = vectors[places[firsts]]
    for length in set(lengths.tolist()) - {1}:
        (rows,) = (lengths == length).nonzero()
        means[rows] = vectors[places[firsts[rows] + np.arange(length)[:, None]]].sum(0) / length
    return means
