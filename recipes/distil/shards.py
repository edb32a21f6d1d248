"""The files that the steps of distilling hand on. The teacher's are too large to hold at once."""

from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from ciyi.files import replacing
from ciyi.records import Array

WINDOWS, PROJECTION = "windows.txt", "projection.npy"  # the snapshot
PIECES, HINTS = "pieces.txt", "hints.npy"  # the student's vocabulary
START, STUDENT = "start.pt", "student.pt"  # its embeddings before training, and all of it after

_LARGEST_INT8 = 127


def read_windows(snapshot: Path) -> list[str]:
    return (snapshot / WINDOWS).read_bytes().decode().split("\n")


def shard_paths(folder: Path) -> list[Path]:
    return sorted(folder.glob("shard-*.npz"))


class Shard(NamedTuple):
    """Some windows' tokens, end to end."""

    lengths: Array  # of each window
    ids: Array
    weights: Array  # how much each token's error counts
    targets: Array

    def save(self, path: Path) -> None:
        """Rounding the targets to a byte adds far less error than the student is left with."""
        steps = np.abs(self.targets).max(axis=0).clip(1e-6) / _LARGEST_INT8
        rounded = self._replace(targets=np.round(self.targets / steps).astype(np.int8))
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, steps=steps, **rounded._asdict())

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            shard = cls(*(stored[name] for name in cls._fields))
            return shard._replace(targets=shard.targets * stored["steps"])
