"""Spread a job's chunks over a Dask cluster. Workers get their text from this machine."""

import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ciyi.corpus.job import Job, NumberedChunk, Runner, in_order
from ciyi.corpus.model_source import differences
from ciyi.errors import CiyiError, require_extra
from ciyi.progress import notify

SECONDS_FOR_A_FIRST_WORKER, SECONDS_FOR_A_NEW_WORKER = 120, 45

_CHUNKS_AHEAD_PER_THREAD = 4
_SECONDS_TO_CONNECT = 15
_SECONDS_BETWEEN_LOOKS = 2

_loading = threading.Lock()


def dask_runner(address: str) -> Runner:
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
        task = partial(
            _Task, replace(job, source=job.source.for_a_worker()), job.source.fingerprint()
        )
        with client:
            try:
                _await_a_worker(client, SECONDS_FOR_A_FIRST_WORKER)
                yield from in_order(
                    (_Watched(client, client.submit(task(c), pure=False)) for c in chunks),
                    lambda: _CHUNKS_AHEAD_PER_THREAD * max(1, sum(client.nthreads().values())),
                )
            except CiyiError:
                raise
            except Exception as error:  # a lost scheduler or a dying worker takes many forms
                raise CiyiError(
                    f"The cluster at {address} failed ({type(error).__name__}: {error}). Check "
                    "that its workers have this version of ciyi, and run the command again."
                ) from error

    return run


def _await_a_worker(client: Any, seconds: float) -> None:
    if client.nthreads():
        return
    notify(f"The cluster has no worker. Waiting up to {seconds} s for one.")
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        raise CiyiError(
            "The cluster has no worker. Start one with `dask worker`, and run the command again."
        ) from None


@dataclass
class _Watched:
    """A future that doesn't wait for ever, as Dask's does once the last worker has gone."""

    client: Any
    future: Any

    def result(self) -> Any:
        while True:
            try:
                return self.future.result(timeout=_SECONDS_BETWEEN_LOOKS)
            except TimeoutError:
                if self.future.status == "error":  # the task's own
                    raise
            _await_a_worker(self.client, SECONDS_FOR_A_NEW_WORKER)


class _Task:
    """A class, or Dask would search each item for tasks of its own."""

    __name__ = "ciyi"  # as Dask's dashboard shows it

    def __init__(self, job: Job, fingerprint: dict[str, str], chunk: NumberedChunk) -> None:
        self._job, self._fingerprint, self._chunk = job, fingerprint, chunk

    def __call__(self) -> bytes:
        with _loading:  # once in each worker, however many threads it has
            if other := differences(self._fingerprint, self._job.source.fingerprint()):
                raise CiyiError(
                    f"A worker differs from this machine in its {other}. Give every machine the "
                    "same versions, and the same files at the same paths."
                )
            self._job.source.load()
        return self._job.render(self._chunk)
