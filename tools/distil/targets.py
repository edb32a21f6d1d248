"""Step 2: reduce the teacher's vectors to what the student must learn.

That is the directions in which senses differ, and a few that show where words begin and end.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ciyi.encoder.vocabulary import Vocabulary
from ciyi.records import Array
from ciyi.text import segmenter

_BOUNDARY_CLASSES = 8  # whether a character begins its word, ends it, and is in a name
_BOUNDARY_SHARE = 0.15  # of the senses' variance
_COMMON = 0.002  # a token above this frequency counts for less, as in word2vec


class Group(NamedTuple):
    """Windows of one length in tokens."""

    ids: Array
    targets: Array
    weights: Array


def stored_windows(work: Path) -> Iterator[tuple[str, Array]]:
    for path in sorted(work.glob("*.npz")):
        with np.load(path) as shard:
            windows = shard["windows"].tolist()
            ends = np.cumsum([len(window) for window in windows])
            yield from zip(windows, np.split(shard["vectors"], ends[:-1]), strict=True)


def target_map(work: Path, sense_projection: Array, width: int) -> Array:
    """A linear map from the teacher's vectors to `width` targets."""
    sample = [pair for pair, _ in zip(stored_windows(work), range(4000), strict=False)]
    rows = np.concatenate([rows for _, rows in sample]).astype(np.float32)
    rows -= rows.mean(axis=0)
    classes = np.eye(_BOUNDARY_CLASSES)[[c for window, _ in sample for c in _classes(window)]]
    covariance = rows.T @ rows / len(rows)
    readout = np.linalg.solve(covariance + 0.01 * np.eye(len(covariance)), rows.T @ classes)
    senses = sense_projection[:, : width - _BOUNDARY_CLASSES]
    senses = senses / (rows @ senses).std()
    readout *= np.sqrt(_BOUNDARY_SHARE * senses.shape[1] / (rows @ readout).var(axis=0).sum())
    return np.hstack([senses, readout]).astype(np.float32)


def groups(work: Path, vocabulary: Vocabulary, to_targets: Array) -> list[Group]:
    by_length: dict[int, list[tuple[list[int], Array, Array]]] = {}
    counts: Counter[int] = Counter()
    centre = None
    for window, rows in stored_windows(work):
        ids, of_character = vocabulary.tokenize(window)
        targets = np.zeros((len(ids), to_targets.shape[1]), np.float16)
        centre = rows.astype(np.float32).mean(axis=0) if centre is None else centre
        targets[of_character] = (rows - centre) @ to_targets
        weights = np.zeros(len(ids), np.float32)
        weights[of_character] = [1 if "一" <= character <= "鿿" else 0.2 for character in window]
        by_length.setdefault(len(ids), []).append((ids, targets, weights))
        counts.update(ids)
    frequencies = np.array([counts[token] + 1 for token in range(max(counts) + 1)]) / counts.total()
    discounts = np.minimum(1, np.sqrt(_COMMON / frequencies)).astype(np.float32)
    stacked = [
        Group(*map(np.array, zip(*rows, strict=True))) for _, rows in sorted(by_length.items())
    ]
    return [group._replace(weights=group.weights * discounts[group.ids]) for group in stacked]


def _classes(window: str) -> Iterator[int]:
    for start, end, tag in segmenter.tokens(window):
        is_name = tag.startswith(("nr", "ns", "nt", "nz"))
        yield from (4 * is_name + 2 * (at == start) + (at == end - 1) for at in range(start, end))
