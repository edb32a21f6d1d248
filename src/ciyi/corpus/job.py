"""A job: all that shapes the output, small enough to send to a worker."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from ciyi.corpus.items import Item
from ciyi.corpus.model_source import ModelSource
from ciyi.corpus.views import Layout, View
from ciyi.errors import CiyiError

NumberedChunk = tuple[int, list[Item]]
_Chunk = TypeVar("_Chunk")
_Result = TypeVar("_Result")

_CHUNKS_AT_ONCE = 2


@dataclass(frozen=True)
class Job:
    source: ModelSource
    view: View
    layout: Layout

    def render(self, chunk: NumberedChunk) -> bytes:
        number, items = chunk
        return self.view.render(self.source.load(), items, self.layout, is_first=number == 0)


Runner = Callable[[Job, Iterable[NumberedChunk]], Iterator[bytes]]


def run_in_turn(job: Job, chunks: Iterable[NumberedChunk]) -> Iterator[bytes]:
    """Answers each chunk before it asks for the next, as a pipe needs."""
    return map(job.render, chunks)


def run_overlapped(job: Job, chunks: Iterable[NumberedChunk]) -> Iterator[bytes]:
    return overlapped(job.render, chunks)


def overlapped(work: Callable[[_Chunk], _Result], chunks: Iterable[_Chunk]) -> Iterator[_Result]:
    """`map`, but one chunk is encoded, outside the GIL, while Python works on another."""
    pool = ThreadPoolExecutor(_CHUNKS_AT_ONCE)
    try:
        yield from in_order((pool.submit(work, c) for c in chunks), lambda: _CHUNKS_AT_ONCE)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(futures: Iterable[Any], ahead: Callable[[], int]) -> Iterator[Any]:
    """Each future's result in turn, with at most `ahead()` of them started early."""
    started: deque[Any] = deque()
    upcoming = iter(futures)
    while True:
        try:
            started.append(next(upcoming))
        except StopIteration:
            break
        except CiyiError:  # a bad line further on must not cost the chunks before it
            yield from (future.result() for future in started)
            raise
        while len(started) > ahead():
            yield started.popleft().result()
    yield from (future.result() for future in started)
