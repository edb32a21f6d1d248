"""Cut folded text into the short stretches that the encoder reads.

The cuts depend on the text alone, so a word meets the same context in every command.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

# Recorded in every model. Any change to where windows fall needs a new number.
WINDOW_VERSION = 2

_LONGEST, _LONGEST_JOINED = 50, 72
_SHORT = 8  # a sentence of this many characters says too little by itself
_SHORTEST_HALF = 8  # a comma nearer to an end than this would leave too little context
_OVERLAP = 12  # context borrowed across a cut that no punctuation marks

# A full stop ends a sentence only after a Han character: 3.5 and a.com stay whole.
_SENTENCE_END = re.compile(r"(?:[。！？；\n]|(?<=[\u4e00-\u9fff])\.(?![a-z0-9]))[。！？.」』）\"]*")
_PAUSES = ("，：", "、 ")


class Window(NamedTuple):
    """The stretch `start:end`, read for the characters `first:last`."""

    start: int
    end: int
    first: int
    last: int


def windows(text: str) -> list[Window]:
    """The text's pieces, with each short one joined to its neighbours in the line."""
    joined: list[Window] = []
    follows_short = False
    for piece in pieces(text):
        is_short = piece.end - piece.start <= _SHORT
        if (
            joined
            and (is_short or follows_short)
            and text[piece.first - 1] != "\n"
            and piece.end - joined[-1].start <= _LONGEST_JOINED
        ):
            joined[-1] = joined[-1]._replace(end=piece.end, last=piece.last)
        elif joined and is_short and text[piece.first - 1] != "\n":
            joined.append(piece._replace(start=piece.start - _OVERLAP))
        else:
            joined.append(piece)
        follows_short = is_short
    return joined


def pieces(text: str) -> list[Window]:
    """The text's sentences, the long ones in parts."""
    return [piece for start, end in _sentences(text) for piece in _shorten(text, start, end)]


def overlapping(found: Sequence[Window], start: int, end: int) -> Sequence[Window]:
    """Those of a text's windows or pieces that the characters `start:end` are read in."""
    first = attrgetter("first")
    return found[bisect_right(found, start, key=first) - 1 : bisect_left(found, end, key=first)]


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
            yield Window(start, end, start, end)
        elif cut := _central_pause(text, start, end):
            pending += [(cut, end), (start, cut)]
        else:
            yield from _even_parts(start, end)


def _central_pause(text: str, start: int, end: int) -> int | None:
    middle = (start + end) // 2
    first, last = start + _SHORTEST_HALF, end - _SHORTEST_HALF
    for marks in _PAUSES:
        before = [text.rfind(mark, first, middle) for mark in marks]
        after = [text.find(mark, middle, last) for mark in marks]
        if found := [place + 1 for place in before + after if place >= 0]:
            return min(found, key=lambda place: abs(place - middle))
    return None


def _even_parts(start: int, end: int) -> Iterator[Window]:
    parts = -(-(end - start) // _LONGEST)
    cuts = [start + (end - start) * part // parts for part in range(parts + 1)]
    for left, right in pairwise(cuts):
        yield Window(max(start, left - _OVERLAP), min(end, right + _OVERLAP), left, right)
