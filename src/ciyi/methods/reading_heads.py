"""A linear head over the readings of each character or dictionary word that has several."""

from collections.abc import Mapping, Sequence

import numpy as np

from ciyi.methods.heads import quantised
from ciyi.records import Array, Weights


class ReadingHeads:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._rows: dict[str, dict[str, int]] = {}
        for row, line in enumerate(weights["listing"].tobytes().decode().splitlines()):
            key, reading = line.split("\t")
            self._rows.setdefault(key, {})[reading] = row

    def scores(self, key: str, vectors: Array) -> dict[str, float]:
        """From its characters' vectors; empty for what has no head."""
        if not (of_reading := self._rows.get(key)):
            return {}
        rows, weights = list(of_reading.values()), self._weights
        products = np.vecdot(weights["weights"][rows], vectors.mean(axis=0))
        scores = products * weights["weights_steps"][rows, 0] + weights["bias"][rows]
        return dict(zip(of_reading, scores.tolist(), strict=True))


def packed(readings: Mapping[str, Sequence[str]], weights: Array, bias: Array) -> Weights:
    """What `ReadingHeads` takes. The arrays have a row for each reading of each key in turn."""
    listing = "".join(f"{key}\t{one}\n" for key, several in readings.items() for one in several)
    return quantised("weights", weights) | {
        "listing": np.frombuffer(listing.encode(), np.uint8),
        "bias": bias.astype(np.float32),
    }
