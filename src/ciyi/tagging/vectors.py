"""From a batch's windows to a vector for each character, and for each use of a word."""

from collections.abc import Sequence

import numpy as np

from ciyi.encoder.run import Encoder
from ciyi.records import Array, Ranges
from ciyi.text.batch import Batch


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
    places = [[at for start, end in ranges for at in range(start, end)] for ranges in uses]
    lengths = np.fromiter(map(len, places), np.int64, len(places))
    means = np.empty((len(uses), vectors.shape[1]), np.float32)
    for length in set(lengths.tolist()):
        rows = np.flatnonzero(lengths == length)
        means[rows] = vectors[[places[row] for row in rows.tolist()], :].mean(axis=1)
    return means
