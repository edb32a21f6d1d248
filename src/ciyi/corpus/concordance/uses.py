"""One occurrence of a word, with enough of its line to read it by."""

import re
from typing import Literal, NamedTuple

from ciyi.records import Instance, Ranges
from ciyi.text.targets import Target

Kind = Literal["word", "inside", "name", "across", "other"]

# What stands for the sense of a word that the lexicon lacks.
NO_ENTRY, A_NAME = "(no entry)", "(a name)"
SENTENCE_ENDS = "。！？!?\n"

_CONTEXT, _MOST_CONTEXT = 100, 400  # characters on each side; the more, to finish a sentence
_SENTENCE_END = re.compile(f"[{SENTENCE_ENDS}]")
_SPACE = re.compile(r"\s+")


class Use(NamedTuple):
    """An occurrence. Its `ranges` count into `text`, which is a stretch of its line."""

    text: str
    ranges: Ranges  # several for a split word
    file: str = ""
    line: int = 0
    start: int = 0  # in the whole line
    place: str = ""  # in a document: chapter 3, paragraph 12
    group: str = ""  # the part of the corpus, for a comparison
    kind: Kind = "word"
    inside: str = ""  # the longer word or the name that holds it, or the words that it spans
    sense: str = ""
    confidence: float | None = None
    distance: float = 0.0
    odd: bool = False  # unlike every sense, though it has the likeliest
    neighbours: tuple[str, ...] = ()  # the words around it
    id: str = ""

    @property
    def word(self) -> str:
        return Target.of(self.text, self.ranges).word

    @property
    def left(self) -> str:
        return self.text[: self.ranges[0][0]]

    @property
    def middle(self) -> str:
        """The word, with whatever stands between its parts."""
        return self.text[self.ranges[0][0] : self.ranges[-1][1]]

    @property
    def right(self) -> str:
        return self.text[self.ranges[-1][1] :]

    @property
    def origin(self) -> str:
        """As in: news/1.txt:12."""
        if not self.file:
            return self.id
        return f"{self.file}, {self.place}" if self.place else f"{self.file}:{self.line}"

    def sides(self, width: int) -> tuple[str, str]:
        return _SPACE.sub(" ", self.left)[-width:], _SPACE.sub(" ", self.right)[:width]

    def shown(self, width: int) -> str:
        """With the word in 【】, and `width` characters on each side."""
        left, right = self.sides(width)
        marked = Target.of(self.text, self.ranges).marked()
        return left + marked[len(self.left) : len(marked) - len(self.right)] + right

    def instance(self) -> Instance:
        identifier = self.id or f"{self.file}:{self.line}:{self.start}"
        return Target.of(self.text, self.ranges).instance(identifier)


def in_context(line: str, ranges: Ranges) -> tuple[str, Ranges]:
    """The stretch of a line that a use keeps, and its ranges in that."""
    start, end = ranges[0][0], ranges[-1][1]
    earliest, latest = max(start - _MOST_CONTEXT, 0), end + _MOST_CONTEXT
    before = _SENTENCE_END.finditer(line, earliest, max(start - _CONTEXT, 0))
    first = max((ending.end() for ending in before), default=earliest)
    after = _SENTENCE_END.search(line, end + _CONTEXT, latest)
    text = line[first : after.end() if after else latest]
    return text, tuple((a - first, b - first) for a, b in ranges)


def uses_counted(count: int) -> str:
    return f"{count:,} use{'s' * (count != 1)}"
