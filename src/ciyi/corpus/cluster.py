"""Spread a job's chunks over a Dask cluster. Workers get their text from this machine."""

import threading
from collections.abc import Iterable, Iterator

from ciyi.corpus.job import Job, NumberedChunk, Runner, in_order
from ciyi.errors import CiyiError, require_extra

_CHUNKS_AHEAD_PER_THREAD = 4
_SECONDS_TO_CONNECT = 15
_SECONDS_FOR_A_WORKER = 120

_loading = threading.Lock()


def cluster_runner(address: str) -> Runner:
    require_extra("dask", "distributed")
    import distributed

    def run(job: Job, chunks: Iterable[NumberedChunk]) -> Iterator[bytes]:
        try:
            client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError):
            raise CiyiError(
                f"No Dask scheduler answers at {address}. Start one with `dask scheduler`, and "
                "give the address that it prints."
            ) from None
        with client:
            try:
                client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
                # In a wrapper, or Dask would search each item for tasks of its own.
                futures = (client.submit(_Task(job, chunk), pure=False) for chunk in chunks)
                yield from in_order(
                    futures,
                    lambda: _CHUNKS_AHEAD_PER_THREAD * max(1, sum(client.nthreads().values())),
                )
            except (CiyiError, GeneratorExit):
                raise
            except Exception as error:  # a lost scheduler or a dying worker takes many forms
                raise CiyiError(
                    f"The cluster at {address} failed ({type(error).__name__}: {error}). Check "
                    "that it has workers with ciyi installed, and run the command again."
                ) from error

    return run


class _Task:
    __name__ = "ciyi-tag"  # as Dask's dashboard shows it

    def __init__(self, job: Job, chunk: NumberedChunk) -> None:
        self._job, self._chunk = job, chunk

    def __call__(self) -> bytes:
        with _loading:  # once in each worker, however many threads it has
            self._job.source.load()
        return self._job.render(self._chunk)
