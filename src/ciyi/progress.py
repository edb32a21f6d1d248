"""How long work reports its progress to whoever is watching."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[str, int, int], None]  # the stage, the steps done, and the steps in all

_Item = TypeVar("_Item")


def silent(stage: str, done: int, total: int) -> None:
    """Reports nothing."""


def chunks(
    items: Sequence[_Item], size: int, stage: str = "", progress: Progress = silent
) -> Iterator[Sequence[_Item]]:
    for start in range(0, len(items), size):
        progress(stage, start, len(items))
        yield items[start : start + size]
    progress(stage, len(items), len(items))
