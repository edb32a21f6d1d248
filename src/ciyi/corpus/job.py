"""A tagging job: all that shapes the output, small enough to send to a worker."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar

from ciyi import api
from ciyi.corpus.items import Item, Selection, cut_items, tag_items
from ciyi.corpus.rendering import Layout, Tagged
from ciyi.errors import CiyiError
from ciyi.methods.contextual import built_in_folder
from ciyi.model import Model
from ciyi.storage import MANIFEST

NumberedChunk = tuple[int, list[Item]]
_Chunk = TypeVar("_Chunk")
_Result = TypeVar("_Result")

_CHUNKS_AT_ONCE = 2


@dataclass(frozen=True)
class ModelSource:
    """Where a model comes from, and a digest of what was there."""

    folder: Path | None
    lexicons: tuple[Path, ...]
    encoder: str | None
    encoding: str | None
    digest: str

    @classmethod
    def of(
        cls,
        folder: Path | None,
        lexicons: Iterable[Path],
        encoder: str | None,
        encoding: str | None,
    ) -> Self:
        paths = tuple(path.absolute() for path in lexicons)
        digest = hashlib.sha256()
        # A manifest holds the digests of its model's other files.
        for path in ((folder or built_in_folder(encoder or "base")) / MANIFEST, *paths):
            digest.update(path.read_bytes() if path.is_file() else b"")
        return cls(folder and folder.absolute(), paths, encoder, encoding, digest.hexdigest())

    @lru_cache(maxsize=2)  # noqa: B019 - a worker keeps its model between chunks
    def load(self) -> Model:
        options: dict[str, Any] = {"encoder": self.encoder, "encoding": self.encoding}
        model = api.load(self.folder, lexicon=list(self.lexicons) or None, **options)
        if self.of(self.folder, self.lexicons, **options).digest != self.digest:
            raise CiyiError(
                "A worker's model or lexicon differs from this machine's. Give every machine "
                "the same version of ciyi, and the same files at the same paths."
            )
        return model


@dataclass(frozen=True)
class Job:
    source: ModelSource
    selection: Selection
    layout: Layout

    def tagged(self, items: list[Item]) -> Tagged:
        words_of = cut_items if self.layout.format == "conllu" else tag_items
        return list(zip(items, words_of(self.source.load(), items, self.selection), strict=True))

    def render(self, chunk: NumberedChunk) -> bytes:
        number, items = chunk
        return self.layout.render(self.tagged(items), is_first=number == 0)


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
