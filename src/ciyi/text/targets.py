"""Work out which characters of a sentence are its target."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ciyi import limits
from ciyi.errors import CiyiError
from ciyi.records import Instance, PlacedInText, Ranges
from ciyi.text.folding import fold

_MARK = re.compile("【([^【】]*)】")


class _Fields(NamedTuple):
    text: str  # without the marks
    start: int
    end: int
    parts: Ranges = ()  # of a split word, which then runs from `start` to `end` with gaps


class Target(_Fields, PlacedInText):
    __slots__ = ()

    @classmethod
    def of(cls, text: str, ranges: Sequence[Sequence[int]]) -> "Target":
        parts = tuple((start, end) for start, end in ranges)
        return cls(text, parts[0][0], parts[-1][1], parts if len(parts) > 1 else ())

    def marked(self) -> str:
        text = self.text
        for start, end in reversed(self.ranges):
            text = f"{text[:start]}【{text[start:end]}】{text[end:]}"
        return text

    def instance(self, id: str = "", senses: tuple[str, ...] = (), place: str = "") -> Instance:
        return Instance(self.text, self.start, self.end, id, senses, place, self.parts)


def locate(
    text: str,
    word: str = "",
    start: int | None = None,
    end: int | None = None,
    parts: Sequence[Sequence[int]] = (),
) -> Target:
    """Find the target by offsets, else by 【】 marks, else as the only `word` in the text."""
    if len(text) > limits.LINE_CHARACTERS:
        raise CiyiError(
            f"the text is past the limit of {limits.LINE_CHARACTERS:,} characters. Shorten it."
        )
    if parts:
        target = _by_offsets(text, word, parts)
    elif start is not None and end is not None:
        target = _by_offsets(text, word, [(start, end)])
    elif start is not None or end is not None:
        raise CiyiError("only one of start and end is given. Give both, or neither.")
    elif "【" in text or "】" in text:
        target = _by_mark(text, word)
    else:
        target = _by_word(text, word)
    if not all(target.text[start:end].strip() for start, end in target.ranges):
        raise CiyiError("the target is empty. Put the word inside the 【】, or mend the offsets.")
    check_word_length(len(target.word))
    return target


def check_word_length(length: int) -> None:
    if length > limits.WORD_CHARACTERS:
        raise CiyiError(
            f"the word is past the limit of {limits.WORD_CHARACTERS} characters. "
            "Give the word alone."
        )


def _by_offsets(text: str, word: str, ranges: Sequence[Sequence[int]]) -> Target:
    target = Target.of(text, ranges)
    shown = ", ".join(f"{start}–{end}" for start, end in ranges)
    mend = "Count characters from 0, with the end just past the word."
    in_order = all(first[1] <= second[0] for first, second in pairwise(ranges))
    if not in_order or not all(0 <= start < end <= len(text) for start, end in ranges):
        raise CiyiError(f"offsets {shown} don't fit a text of {len(text)} characters. {mend}")
    if word and not _spell([text[start:end] for start, end in ranges], word):
        raise CiyiError(f"offsets {shown} hold “{target.word}”, not “{word}”. {mend}")
    return target


def _by_mark(text: str, word: str) -> Target:
    marks = list(_MARK.finditer(text))
    if not len(marks) == text.count("【") == text.count("】"):
        raise CiyiError("a 【】 mark is not closed. Pair the brackets, or give start and end.")
    if word and len(marks) == 1 and marks[0].start() == 0 and fold(word) not in fold(marks[0][1]):
        return _by_word(text, word)  # a headline's label, such as 【快讯】
    insides = [mark[1].strip() for mark in marks]
    if word and not _spell(insides, word):
        marks = [mark for mark in marks if _same_word(mark[1].strip(), word)]
    if not marks:
        raise CiyiError(f"no 【】 holds “{word}”. Mark the word, or give start and end.")
    if len(marks) > 1 and not _are_parts(insides, word):
        raise CiyiError(
            f"{len(marks)} places are marked. Mark one, or give start and end. "
            "If they are the parts of one split word, give that word too."
        )
    ranges = []
    for earlier, mark in enumerate(marks):
        start = mark.start() - 2 * earlier + len(mark[1]) - len(mark[1].lstrip())
        ranges.append((start, start + len(mark[1].strip())))
    for mark in reversed(marks):
        text = text[: mark.start()] + mark[1] + text[mark.end() :]
    return Target.of(text, ranges)


def _are_parts(insides: Sequence[str], word: str) -> bool:
    """Without the word, 【吃】…【醋】 passes, but not one word marked twice or a 【快讯】 label."""
    if word:
        return _spell(insides, word)
    return len(insides) == len(set(insides)) == 2 and len(insides[0]) == 1


def _spell(parts: Sequence[str], word: str) -> bool:
    """In either order, as the object of a split word may come first."""
    return any(_same_word("".join(order), word) for order in (parts, parts[::-1]))


def _by_word(text: str, word: str) -> Target:
    if not word:
        raise CiyiError("no target is given. Mark it as in 他【还】了钱, or give its word.")
    folded, key = fold(text), fold(word)
    start = folded.find(key)
    if start < 0:
        raise CiyiError(f"“{word}” is not in the text. Mend the word or the text.")
    if folded.find(key, start + 1) >= 0:
        raise CiyiError(f"“{word}” occurs more than once. Mark the one you mean with 【】.")
    return Target(text, start, start + len(word))


def _same_word(written: str, word: str) -> bool:
    return written == word or fold(written) == fold(word)
