"""Work out which characters of a sentence are its target."""

import re
from typing import NamedTuple

from ciyi import limits
from ciyi.errors import CiyiError
from ciyi.text.folding import fold

_MARK = re.compile("【([^【】]*)】")


class Target(NamedTuple):
    text: str  # without the mark
    start: int
    end: int

    def marked(self) -> str:
        text, start, end = self
        return f"{text[:start]}【{text[start:end]}】{text[end:]}"


def locate(text: str, word: str = "", start: int | None = None, end: int | None = None) -> Target:
    """Find the target by offsets, else by a 【】 mark, else as the only `word` in the text."""
    if len(text) > limits.LINE_CHARACTERS:
        raise CiyiError(
            f"the text is past the limit of {limits.LINE_CHARACTERS:,} characters. Shorten it."
        )
    if start is not None or end is not None:
        target = _by_offsets(text, word, start, end)
    elif "【" in text or "】" in text:
        target = _by_mark(text, word)
    else:
        target = _by_word(text, word)
    if not target.text[target.start : target.end].strip():
        raise CiyiError("the target is empty. Put the word inside the 【】, or mend the offsets.")
    check_word_length(target.end - target.start)
    return target


def check_word_length(length: int) -> None:
    if length > limits.WORD_CHARACTERS:
        raise CiyiError(
            f"the word is past the limit of {limits.WORD_CHARACTERS} characters. "
            "Give the word alone."
        )


def _by_offsets(text: str, word: str, start: int | None, end: int | None) -> Target:
    if start is None or end is None:
        raise CiyiError("only one of start and end is given. Give both, or neither.")
    mend = "Count characters from 0, with the end just past the word."
    if not 0 <= start < end <= len(text):
        raise CiyiError(f"offsets {start}–{end} don't fit a text of {len(text)} characters. {mend}")
    if word and not _same_word(text[start:end], word):
        raise CiyiError(f"offsets {start}–{end} hold “{text[start:end]}”, not “{word}”. {mend}")
    return Target(text, start, end)


def _by_mark(text: str, word: str) -> Target:
    marks = list(_MARK.finditer(text))
    if not len(marks) == text.count("【") == text.count("】"):
        raise CiyiError("a 【】 mark is not closed. Pair the brackets, or give start and end.")
    if word and len(marks) == 1 and marks[0].start() == 0 and fold(word) not in fold(marks[0][1]):
        return _by_word(text, word)  # a headline's label, such as 【快讯】
    if word:
        marks = [mark for mark in marks if _same_word(mark[1].strip(), word)]
    if not marks:
        raise CiyiError(f"no 【】 holds “{word}”. Mark the word, or give start and end.")
    if len(marks) > 1:
        raise CiyiError(f"{len(marks)} places are marked. Mark one, or give start and end.")
    mark, inside = marks[0], marks[0][1]
    start = mark.start() + len(inside) - len(inside.lstrip())
    plain = text[: mark.start()] + inside + text[mark.end() :]
    return Target(plain, start, start + len(inside.strip()))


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
