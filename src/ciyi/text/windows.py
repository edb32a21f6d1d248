"""Cut folded text into the short stretches that the encoder reads.

The cuts depend on the text alone, so a word meets the same context in every command.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

# Recorded in every model. Any change to where windows fall needs a new number.
WINDOW_VERSION = 1

_LONGEST = 50
_SHORTEST_HALF = 8  # a comma nearer to an end than this would leave too little context
_OVERLAP = 12  # context borrowed across a cut that no punctuation marks

# A full stop ends a sentence only after a Han character: 3.5 and a.com stay whole.
_SENTENCE_END = re.compile(r"(?:[。！？；\n]|(?<=[\u4e00-\u9fff])\.(?![a-z0-9]))[。！？.」』）\"]*")
_PAUSES = ("，：", "、 ")


class Window(NamedTuple):
    """The stretch `start:end`, read for the words that begin at `owns_from` or later."""

    start: int
    end: int
    owns_from: int


class Windows:
    """All the windows of one folded text."""

    def __init__(self, text: str) -> None:
        self._windows = [w for start, end in _sentences(text) for w in _shorten(text, start, end)]
        self._owned_from = [window.owns_from for window in self._windows]

    def __iter__(self) -> Iterator[Window]:
        return iter(self._windows)

    def around(self, start: int, end: int) -> tuple[int, int]:
        """The stretch to read for the span `start:end`, widened if the span runs past it."""
        window = self._windows[bisect_right(self._owned_from, start) - 1]
        return window.start, max(window.end, end)


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for ending in _SENTENCE_END.finditer(text):
        yield start, ending.end()
        start = ending.end()
    if start < len(text):
        yield start, len(text)


def _shorten(text: str, start: int, end: int) -> Iterator[Window]:
    """Halve a sentence at its most central pause until each part is short enough."""
    pending = [(start, end)]
    while pending:
        start, end = pending.pop()
        if end - start <= _LONGEST:
            yield Window(start, end, start)
        elif cut := _central_pause(text, start, end):
            pending += [(cut, end), (start, cut)]
        else:
            yield from _overlapping(start, end)


def _central_pause(text: str, start: int, end: int) -> int | None:
    middle = (start + end) // 2
    first, last = start + _SHORTEST_HALF, end - _SHORTEST_HALF
    for marks in _PAUSES:
        before = [text.rfind(mark, first, middle) for mark in marks]
        after = [text.find(mark, middle, last) for mark in marks]
        if found := [place + 1 for place in before + after if place >= 0]:
            return min(found, key=lambda place: abs(place - middle))
    return None


def _overlapping(start: int, end: int) -> Iterator[Window]:
    parts = -(-(end - start) // _LONGEST)
    cuts = [start + (end - start) * part // parts for part in range(parts + 1)]
    for left, right in pairwise(cuts):
        yield Window(max(start, left - _OVERLAP), min(end, right + _OVERLAP), left)
