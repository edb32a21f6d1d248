"""What each occurrence of a word's characters is, by the cut of its line."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ciyi.corpus.concordance.uses import Kind
from ciyi.model import Model
from ciyi.records import Ranges, Word
from ciyi.text.line import Line, key_of


class Occurrence(NamedTuple):
    ranges: Ranges
    kind: Kind
    inside: str = ""
    word: Word | None = None  # where it is one whole word or name of the cut


def occurrences(model: Model, key: str, line: Line, words: Sequence[Word]) -> list[Occurrence]:
    """In order. `words` are all those of the passages that hold `key`."""
    whole = [word for word in words if key_of(word.word) == key]
    found = [_whole(model, key, word) for word in whole if not word.is_later_part]
    starts, ends = [word.start for word in words], [word.end for word in words]
    for start, end in _other_places(key, line, whole):
        held = words[bisect_right(ends, start) : bisect_left(starts, end)]
        found.append(Occurrence(((start, end),), *_by_its_words(model, key, start, end, held)))
    return sorted(found, key=lambda one: one.ranges)


def _whole(model: Model, key: str, word: Word) -> Occurrence:
    ranges = word.parts or ((word.start, word.end),)
    if word.ranking or key not in model.entries:
        return Occurrence(ranges, "word", word=word)
    if word.pos == "PROPN":
        return Occurrence(ranges, "name", key, word)
    return Occurrence(ranges, "other")


def _other_places(key: str, line: Line, whole: Sequence[Word]) -> Iterator[tuple[int, int]]:
    """Whole words are hidden first, so that in 哈哈哈 the search agrees with the cut."""
    rest = list(line.folded)
    for word in whole:
        ((start, end),) = line.mention(((word.start, word.end),)).ranges
        rest[start:end] = "\0" * (end - start)
    return (line.in_text(*match.span()) for match in re.finditer(re.escape(key), "".join(rest)))


def _by_its_words(
    model: Model, key: str, start: int, end: int, held: Sequence[Word]
) -> tuple[Kind, str]:
    if not held:
        return "other", ""
    first, last = held[0], held[-1]
    is_listed = key in model.entries or key in model.dictionary
    is_aligned = start <= first.start and last.end <= end and not (first.parts or last.parts)
    is_phrase = first.within is not None and (first.within.start, first.within.end) == (start, end)
    if is_aligned and key not in model.entries and (is_phrase or not is_listed):
        return "word", ""  # a phrase, or a word so new that the cut has it in pieces
    if len(held) > 1:
        return "across", "/".join(word.word for word in held)
    return "name" if first.pos == "PROPN" else "inside", first.word
