"""Long work is done in batches, and reports its progress to whoever is watching."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from threading import Event
from typing import TypeVar

Progress = Callable[[str, int, int], None]  # the stage, the steps done, and the steps in all

_Item = TypeVar("_Item")

# Whoever runs work on a thread may put an event here, and set it to have that work end early.
abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


class Abandoned(Exception):
    """No one is waiting for the result any more."""


def stop_if_abandoned() -> None:
    """Long work calls this between its steps."""
    if (event := abandoned.get()) and event.is_set():
        raise Abandoned


def silent(stage: str, done: int, total: int) -> None:
    """Reports nothing."""


def notify(message: str) -> None:
    """Tell the user something that is no error. By default it goes to standard error."""
    logging.getLogger("ciyi").warning("%s", message)


def chunks(
    items: Sequence[_Item], size: int, stage: str = "", progress: Progress = silent
) -> Iterator[Sequence[_Item]]:
    for start in range(0, len(items), size):
        stop_if_abandoned()
        progress(stage, start, len(items))
        yield items[start : start + size]
    progress(stage, len(items), len(items))


def sized_batches(
    items: Iterable[_Item], size_of: Callable[[_Item], int], size: int
) -> Iterator[list[_Item]]:
    """Lists that each just reach `size`. An empty item counts too, so that every list ends."""
    batch: list[_Item] = []
    filled = 0
    for item in items:
        batch.append(item)
        filled += size_of(item) + 1
        if filled >= size:
            stop_if_abandoned()
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
