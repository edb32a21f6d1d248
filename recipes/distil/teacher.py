"""Store base's vectors for the snapshot's text, reduced to what the student must learn.

That is the directions in which senses differ, and a few that show where words begin and end.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from ciyi.encoder.vocabulary import Vocabulary
from ciyi.files import replacing
from ciyi.progress import chunks
from ciyi.records import Array
from ciyi.text import segmenter
from ciyi.text.characters import is_han
from recipes.distil.shards import PIECES, PROJECTION, Shard, read_windows
from recipes.fitting.parts import method_of

_WINDOWS_PER_SHARD = 4000
_REDUCTION = "reduction.npz"
_BOUNDARY_CLASSES = 8  # whether a character begins its word, ends it, and is in a name
_BOUNDARY_SHARE = 0.15  # of the senses' variance
_NOT_HAN_WEIGHT = 0.2


def teach(output: Path, snapshot: Path, base: Path, pieces: Path, count: int, width: int) -> None:
    """`width` targets for each token of the first `count` windows. It resumes shard by shard."""
    vocabulary = Vocabulary((pieces / PIECES).read_bytes())
    teacher = method_of(base, keeps_vectors=False).encoder
    for number, windows in enumerate(chunks(read_windows(snapshot)[:count], _WINDOWS_PER_SHARD)):
        if (path := output / f"shard-{number:05}.npz").exists():
            continue
        vectors = teacher.encode(windows)
        if number == 0:
            centre, linear = _reduction(vectors, np.load(snapshot / PROJECTION), width)
            with replacing(output / _REDUCTION) as draft, draft.open("wb") as file:
                np.savez(file, centre=centre, linear=linear)
        with np.load(output / _REDUCTION) as stored:
            centre, linear = stored["centre"], stored["linear"]
        targets = [(vectors[window] - centre) @ linear for window in windows]
        _shard(windows, targets, vocabulary).save(path)
        print(f"  {number * _WINDOWS_PER_SHARD + len(windows):,} of {count:,} windows", flush=True)


def _reduction(sample: Mapping[str, Array], projection: Array, width: int) -> tuple[Array, Array]:
    """The centre of the teacher's vectors, and a linear map from them to the targets."""
    rows = np.concatenate([*sample.values()])
    centre = rows.mean(axis=0)
    rows -= centre
    classes = np.eye(_BOUNDARY_CLASSES)[[one for window in sample for one in _classes(window)]]
    covariance = rows.T @ rows / len(rows)
    readout = np.linalg.solve(covariance + 0.01 * np.eye(len(covariance)), rows.T @ classes)
    senses = projection[:, : width - _BOUNDARY_CLASSES]
    senses = senses / (rows @ senses).std()
    readout *= np.sqrt(_BOUNDARY_SHARE * senses.shape[1] / (rows @ readout).var(axis=0).sum())
    return centre, np.hstack([senses, readout]).astype(np.float32)


def _classes(window: str) -> Iterator[int]:
    for start, end, tag in segmenter.tokens(window):
        is_name = tag.startswith(("nr", "ns", "nt", "nz"))
        yield from (4 * is_name + 2 * (at == start) + (at == end - 1) for at in range(start, end))


def _shard(windows: Sequence[str], by_character: Sequence[Array], vocabulary: Vocabulary) -> Shard:
    parts = []
    for window, rows in zip(windows, by_character, strict=True):
        ids, of_character = vocabulary.tokenize(window)
        weights = np.zeros(len(ids), np.float32)
        weights[of_character] = [1 if is_han(c) else _NOT_HAN_WEIGHT for c in window]
        targets = np.zeros((len(ids), rows.shape[1]), np.float32)
        targets[of_character] = rows
        parts.append(([len(ids)], np.array(ids, np.int32), weights, targets))
    return Shard(*map(np.concatenate, zip(*parts, strict=True)))
