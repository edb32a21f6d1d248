"""Run an encoder's graph over many windows, on every available core."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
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
        options.enable_mem_pattern = False  # it plans anew for each shape, and shapes are many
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

        batches = list(_equal_length_batches(tokens, self._tokens_per_call))
        pending = iter(batches)  # each thread takes the next
        vectors: dict[str, Array] = {}

        def run_pending() -> None:
            for batch, ids in pending:
                (rows,) = self._session.run(None, {"ids": ids})
                vectors.update(zip(batch, rows, strict=True))

        try:
            _run_with_helpers(run_pending, len(batches) - 1)
        finally:
            batches.clear()  # after an interruption, the helpers stop too
        return {window: found.spread(vectors[window]) for window, found in tokens.items()}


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


def _equal_length_batches(
    tokens: dict[str, Tokens], most: int
) -> Iterator[tuple[list[str], Array]]:
    by_length: dict[int, list[str]] = {}
    for window, found in tokens.items():
        by_length.setdefault(len(found.ids), []).append(window)
    for length, windows in by_length.items():
        size = max(1, most // length)
        for start in range(0, len(windows), size):
            batch = windows[start : start + size]
            yield batch, np.array([tokens[window].ids for window in batch], np.int64)


def _run_with_helpers(work: Callable[[], None], most_helpers: int) -> None:
    """Run `work` on this thread, and on each shared thread that comes free before it ends.

    So no caller waits for another. And the helpers serve the earliest caller, which draws two
    callers out of step: one is encoding while the other needs the GIL.
    """
    count = _thread_count() - 1
    helping = [_helpers(count, os.getpid()).submit(work) for _ in range(min(count, most_helpers))]
    work()
    for helper in helping:
        if not helper.cancel():
            helper.result()


@cache
def _helpers(count: int, process: int) -> ThreadPoolExecutor:
    """A pool for each process, as threads don't survive a fork."""
    return ThreadPoolExecutor(count)


def _thread_count() -> int:
    if chosen := os.environ.get("CIYI_THREADS"):
        if not chosen.isdecimal() or int(chosen) < 1:
            raise CiyiError(f"CIYI_THREADS is “{chosen}”. Set it to a whole number, 1 or more.")
        return int(chosen)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
