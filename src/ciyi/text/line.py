"""A user's text with the views of it that are worked out once and shared."""

import hashlib
from functools import cached_property
from typing import NamedTuple

from ciyi import limits
from ciyi.errors import CiyiError
from ciyi.text.folding import fold
from ciyi.text.windows import Windows


class Line:
    def __init__(self, text: str) -> None:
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
        self.folded = fold(text)

    @cached_property
    def windows(self) -> Windows:
        return Windows(self.folded)


class Context(NamedTuple):
    """A folded window, and where a word lies in it."""

    window: str
    start: int
    end: int

    def digest(self) -> str:
        """Recognises this use of the word again without keeping its sentence."""
        before, after = self.window[: self.start], self.window[self.start :]
        return hashlib.sha256(f"{before}\0{after}".strip().encode()).hexdigest()[:24]


class Span(NamedTuple):
    line: Line
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.line.text[self.start : self.end]

    @property
    def key(self) -> str:
        """What a model files this word under."""
        return self.line.folded[self.start : self.end]

    def context(self) -> Context:
        start, end = self.line.windows.around(self.start, self.end)
        return Context(self.line.folded[start:end], self.start - start, self.end - start)
