"""The parts of the shared weights, as steps hand them on, and a method made of some."""

import hashlib
import sqlite3
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import safetensors.numpy

from ciyi.encoder import download
from ciyi.encoder.run import Encoder
from ciyi.methods.contextual import Contextual
from ciyi.records import Array, Weights

_FILE = "weights.safetensors"


def save_parts(output: Path, weights: Weights) -> None:
    (output / _FILE).write_bytes(safetensors.numpy.save(weights))


def method_of(*outputs: Path, keeps_vectors: bool = True) -> Contextual:
    """From the outputs of steps, the encoder's first. Its vectors are cached beside them; without
    `keeps_vectors`, the cache is only read."""
    weights = {n: a for one in outputs for n, a in safetensors.numpy.load_file(one / _FILE).items()}
    graph = weights.get("encoder/graph")
    method = Contextual("base" if graph is None else "fast", weights)
    name = download.FOLDER_NAME if graph is None else hashlib.sha256(graph).hexdigest()[:12]
    cache = outputs[0].with_name(f"vectors-{name}.sqlite")
    method.encoder = _CachedEncoder(method.encoder, cache, keeps_vectors)
    return method


class _CachedEncoder(Encoder):
    """A window's vectors depend on nothing else, so each is encoded once for all steps and runs."""

    def __init__(self, encoder: Encoder, path: Path, keeps_vectors: bool) -> None:
        self._encoder, self._keeps_vectors = encoder, keeps_vectors
        self._store = sqlite3.connect(path, timeout=600)
        self._store.execute("pragma synchronous = off")
        self._store.execute("create table if not exists vectors (text text primary key, rows blob)")

    def encode(self, windows: Iterable[str]) -> dict[str, Array]:
        query = "select rows from vectors where text = ?"
        found = {w: self._store.execute(query, [w]).fetchone() for w in dict.fromkeys(windows)}
        if missing := [window for window, row in found.items() if not row]:
            fresh = self._encoder.encode(missing)
            rows = {window: matrix.astype(np.float16).tobytes() for window, matrix in fresh.items()}
            if self._keeps_vectors:
                with self._store:
                    self._store.executemany("replace into vectors values (?, ?)", rows.items())
            found |= {window: (data,) for window, data in rows.items()}
        return {
            window: np.frombuffer(data, np.float16).astype(np.float32).reshape(len(window), -1)
            for window, (data,) in found.items()
        }
