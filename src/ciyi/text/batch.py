"""Passages of many lines, laid end to end so that each stage can work on whole arrays."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ciyi.records import Array, Ranges
from ciyi.text.characters import kinds_of
from ciyi.text.line import Line, Mention
from ciyi.text.search import codes_of
from ciyi.text.windows import Window

_MOST_WINDOWS = 80  # in one passage, so that an endless sentence still comes in parts


class Passage(NamedTuple):
    """Neighbouring windows that a word may run across. It is analysed without the others."""

    line: Line
    windows: Sequence[Window]

    @property
    def start(self) -> int:
        return self.windows[0].first

    @property
    def text(self) -> str:
        return self.line.folded[self.windows[0].first : self.windows[-1].last]


def passages(line: Line, unbroken: re.Pattern[str] | None = None) -> Iterator[Passage]:
    """A line's passages, which end at punctuation, but not inside a match of `unbroken`."""
    text, run = line.folded, line.windows[:1]
    matches = unbroken.finditer(text) if unbroken else ()
    inside = {gap for match in matches for gap in range(match.start() + 1, match.end())}
    for window in line.windows[1:]:
        before = text[window.first - 1]
        runs_on = before.isalnum() or before == " " or window.first in inside
        if not runs_on or len(run) == _MOST_WINDOWS:
            yield Passage(line, run)
            run = []
        run.append(window)
    if run:
        yield Passage(line, run)


class Batch:
    """`text` has each passage between line feeds. Places count into it."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        texts = [passage.text for passage in passages]
        self.passages = passages
        self.text = "\n".join(["", *texts, ""])
        self.offsets = list(accumulate((len(text) + 1 for text in texts), initial=1))

    @cached_property
    def codes(self) -> Array:
        return codes_of(self.text)

    @cached_property
    def kinds(self) -> str:
        return kinds_of(self.text)

    def is_kind(self, kinds: str) -> Array:
        """Whether each character is of one of the kinds that `kinds_of` names."""
        return np.frombuffer(self.kinds.encode("latin-1").translate(_kind_table(kinds)), bool)

    def locate(self, place: int) -> tuple[Line, int]:
        """The line that a place is in, and what to add to places to count in that line."""
        index = bisect_right(self.offsets, place) - 1
        line, windows = self.passages[index]
        return line, windows[0].first - self.offsets[index]

    def end_of_passage(self, place: int) -> int:
        return self.offsets[bisect_right(self.offsets, place)]

    def mention(self, ranges: Ranges, key: str) -> Mention:
        line, shift = self.locate(ranges[0][0])
        return Mention(line, _shifted(ranges, shift), key)


def batch_around(mentions: Sequence[Mention]) -> tuple[Batch, list[Ranges]]:
    """A passage for each mention, and where the mention lies in the batch."""
    batch = Batch([Passage(mention.line, mention.windows) for mention in mentions])
    return batch, [
        _shifted(mention.ranges, offset - passage.start)
        for mention, passage, offset in zip(mentions, batch.passages, batch.offsets, strict=False)
    ]


def ranges_of(starts: Array, ends: Array) -> Array:
    """Every `range(start, end)`, end to end."""
    lengths = ends - starts
    places: Array = np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths)
    return places


@cache
def _kind_table(kinds: str) -> bytes:
    return bytes(chr(code) in kinds for code in range(256))


def _shifted(ranges: Ranges, shift: int) -> Ranges:
    return tuple((start + shift, end + shift) for start, end in ranges)
