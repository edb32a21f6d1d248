"""Run an encoder's graph over many windows, on every available core."""

import os
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from ciyi.encoder import download
from ciyi.encoder.runtime import runtime
from ciyi.encoder.vocabulary import Tokens, Vocabulary
from ciyi.errors import CiyiError
from ciyi.records import Array, Weights

_BASE_TOKENS_PER_CALL, _FAST_TOKENS_PER_CALL = 128, 384  # more would fall out of the CPU's cache

_loading = threading.Lock()


class Encoder:
    def __init__(
        self,
        graph: bytes | str,
        vocabulary: Vocabulary,
        tokens_per_call: int = _BASE_TOKENS_PER_CALL,
    ) -> None:
        onnxruntime = runtime()

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a caller on each core beats threads within a call
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            graph,
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is the slower
        )
        self._vocabulary, self._tokens_per_call = vocabulary, tokens_per_call

    @property
    def width(self) -> int:
        return int(self.encode(["一"])["一"].shape[1])

    def encode(self, windows: Iterable[str]) -> dict[str, Array]:
        """For each distinct folded window, a matrix with a row for each of its characters."""
        tokens = {window: self._vocabulary.tokenize(window) for window in dict.fromkeys(windows)}

        def run(batch: list[str]) -> list[tuple[str, Array]]:
            ids = np.array([tokens[window].ids for window in batch], np.int64)
            (vectors,) = self._session.run(None, {"ids": ids})
            return [
                (window, rows[tokens[window].of_character])
                for window, rows in zip(batch, vectors, strict=True)
            ]

        batches = list(_equal_length_batches(tokens, self._tokens_per_call))
        if len(batches) == 1:
            return dict(run(batches[0]))
        with ThreadPoolExecutor(_thread_count()) as pool:
            return {window: rows for done in pool.map(run, batches) for window, rows in done}


def base_encoder() -> Encoder:
    with _loading:  # or two threads would each download and build it
        return _base_encoder()


@cache
def _base_encoder() -> Encoder:
    folder = download.base_folder()
    try:
        vocabulary = Vocabulary((folder / download.VOCABULARY).read_bytes())
        return Encoder(str(folder / download.GRAPH), vocabulary)
    except ImportError:
        raise
    except Exception as error:  # the runtime's errors share no base class
        raise CiyiError(
            f"The cached encoder won't load. Delete {folder}, and the next run rebuilds it."
        ) from error


def packed_encoder(weights: Weights) -> Encoder:
    """An encoder that a model carries with it, as the bytes of its graph and its vocabulary."""
    vocabulary = Vocabulary(weights["vocabulary"].tobytes())
    return Encoder(weights["graph"].tobytes(), vocabulary, _FAST_TOKENS_PER_CALL)


def _equal_length_batches(tokens: dict[str, Tokens], most: int) -> Iterator[list[str]]:
    by_length: dict[int, list[str]] = {}
    for window, found in tokens.items():
        by_length.setdefault(len(found.ids), []).append(window)
    for length, windows in by_length.items():
        size = max(1, most // length)
        for start in range(0, len(windows), size):
            yield windows[start : start + size]


def _thread_count() -> int:
    if chosen := os.environ.get("CIYI_THREADS"):
        if not chosen.isdecimal() or int(chosen) < 1:
            raise CiyiError(f"CIYI_THREADS is “{chosen}”. Set it to a whole number, 1 or more.")
        return int(chosen)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
