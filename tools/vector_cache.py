"""Keep the base encoder's vectors on disk, so that a tool's second run encodes nothing.

A window's vectors don't depend on its batch, so cached results are exact.
"""

import sqlite3
from collections.abc import Iterable

import numpy as np

from ciyi.encoder import download
from ciyi.encoder.run import Encoder, base_encoder
from ciyi.records import Array


class CachedEncoder(Encoder):
    def __init__(self) -> None:
        self._store = sqlite3.connect(download.base_folder() / "vectors.sqlite", timeout=600)
        self._store.execute("create table if not exists vectors (text text primary key, rows blob)")

    def encode(self, windows: Iterable[str]) -> dict[str, Array]:
        vectors, missing = {}, []
        for window in dict.fromkeys(windows):
            row = self._store.execute(
                "select rows from vectors where text = ?", [window]
            ).fetchone()
            if row:
                vectors[window] = np.frombuffer(row[0], np.float32).reshape(len(window), -1)
            else:
                missing.append(window)
        if missing:
            fresh = base_encoder().encode(missing)
            with self._store:
                rows = ((window, matrix.tobytes()) for window, matrix in fresh.items())
                self._store.executemany("insert or replace into vectors values (?, ?)", rows)
            vectors |= fresh
        return vectors
