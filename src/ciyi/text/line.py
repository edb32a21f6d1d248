"""A user's text with the views of it that are worked out once, and the mentions of words in it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ciyi import limits
from ciyi.errors import CiyiError
from ciyi.records import Instance, Ranges
from ciyi.text.folding import fold
from ciyi.text.visible import ATTACHED, visible_places
from ciyi.text.windows import Window, overlapping, windows

_ATTACHED = re.compile(f"[{ATTACHED}]*")


class Line:
    """Every stage counts in `visible` and `folded`, which align. Only results count in `text`."""

    def __init__(self, text: str, hides: bool = True) -> None:
        if not isinstance(text, str):
            raise CiyiError(f"Expected text, not {type(text).__name__}. Pass a str.")
        if len(text) > limits.LINE_CHARACTERS and any(
            len(part) > limits.LINE_CHARACTERS for part in text.split("\n")
        ):
            raise CiyiError(
                f"A line is past the limit of {limits.LINE_CHARACTERS:,} characters. "
                "Split it into shorter lines."
            )
        self.text = text
        self.places = visible_places(text) if hides else None
        self.visible = text if self.places is None else "".join(text[at] for at in self.places)
        self.folded = fold(self.visible)

    @cached_property
    def windows(self) -> list[Window]:
        return windows(self.folded)

    def in_text(self, start: int, end: int) -> tuple[int, int]:
        """A visible range, as offsets into the user's own text."""
        if self.places is None:
            return start, end
        attached = _ATTACHED.match(self.text, self.places[end - 1] + 1)
        assert attached
        return self.places[start], attached.end()

    def mention(self, ranges: Ranges) -> "Mention":
        """The mention at offsets into the user's own text."""
        seen = ranges
        if places := self.places:
            seen = tuple((bisect_left(places, a), bisect_left(places, b)) for a, b in ranges)
        if places == [] or any(start == end for start, end in seen):  # it was asked for, so show it
            return Line(self.text, hides=False).mention(ranges)
        return Mention(self, seen, "".join(self.folded[start:end] for start, end in seen))


class Mention(NamedTuple):
    """One use of a word: a line, one or more visible ranges, and a lemma."""

    line: Line
    ranges: Ranges
    key: str  # the folded lemma, which a model files the word under

    @property
    def start(self) -> int:
        return self.ranges[0][0]

    @property
    def end(self) -> int:
        return self.ranges[-1][1]

    @property
    def windows(self) -> Sequence[Window]:
        return overlapping(self.line.windows, self.start, self.end)

    @property
    def written(self) -> str:
        return "".join(self.line.visible[start:end] for start, end in self.ranges)

    @property
    def surroundings(self) -> str:
        """Its windows, as they were written."""
        return self.line.visible[self.windows[0].start : self.windows[-1].end]


def key_of(word: str) -> str:
    """What a model files a word under."""
    return Line(word.strip()).folded or fold(word)


def mentions_of(instances: Sequence[Instance]) -> list[Mention]:
    lines = {text: Line(text) for text in {instance.text for instance in instances}}
    return [lines[instance.text].mention(instance.ranges) for instance in instances]
