"""Which of an analysis's words a view lists, and so which passages it can skip."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, Self

from ciyi.errors import CiyiError
from ciyi.formats.sources import texts_of
from ciyi.lexicon.layers import Lexicon
from ciyi.records import Word
from ciyi.text.batch import Passage, passages
from ciyi.text.characters import HAN
from ciyi.text.line import Line, key_of
from ciyi.text.search import split_words

_SPACE_BETWEEN_HAN = re.compile(rf"(?<=[{HAN}])\s+(?=[{HAN}])")
_FEW_WORDS = 500  # a pattern of more is slower than looking each pair of characters up


class View(NamedTuple):
    wanted: frozenset[str] | None = None
    all_words: bool = False
    min_confidence: float = 0.0
    with_neighbours: bool = False  # also every other word of the passages that aren't skipped

    @classmethod
    def of(cls, words: Iterable[str] | None, all_words: bool, min_confidence: float) -> Self:
        if not 0 <= min_confidence <= 1:
            raise CiyiError(f"min_confidence is {min_confidence}. Give a probability from 0 to 1.")
        if words is None:
            return cls(None, all_words, min_confidence)
        if isinstance(words, str):  # a space parts Chinese words, but not New York
            words = split_words(_SPACE_BETWEEN_HAN.sub(",", words))
        return cls(_keys(tuple(texts_of(words))), all_words, min_confidence)

    def lists(self, key: str, lexicon: Lexicon) -> bool:
        """Whether a word may be listed. Asked for by name, it needs no second sense."""
        if self.wanted is None or self.with_neighbours:
            return self.all_words or key in lexicon.ambiguous
        return key in self.wanted and (self.all_words or key in lexicon.entries)

    def passages(self, line: Line, lexicon: Lexicon) -> Iterator[Passage]:
        """Those of a line that could hold a listed word."""
        keys = self.wanted
        if keys is None and not self.all_words and len(lexicon.ambiguous) <= _FEW_WORDS:
            keys = lexicon.ambiguous
        if keys is None:
            return passages(line, lexicon.punctuated)
        signs = _signs(keys, lexicon.splits)
        if not signs.occur_in(line.folded):
            return iter(())
        return (one for one in passages(line, lexicon.punctuated) if signs.occur_in(one.text))

    def by_line(
        self, lines: Iterable[Line], words: Iterable[tuple[Line, Word]]
    ) -> list[list[Word]]:
        """Each line's words, less the senses that are too uncertain."""
        listed: dict[Line, list[Word]] = {line: [] for line in lines}
        for line, word in words:
            if not self.min_confidence or (word.confidence or 1) >= self.min_confidence:
                listed[line].append(word)
        return list(listed.values())


class _Signs(NamedTuple):
    """What a text must have if it is to hold one of some words."""

    pattern: re.Pattern[str] | None
    beginnings: frozenset[str]

    def occur_in(self, text: str) -> bool:
        if self.pattern:
            return self.pattern.search(text) is not None
        pairs = map(str.__add__, text, text[1:])
        return not (self.beginnings.isdisjoint(text) and self.beginnings.isdisjoint(pairs))


@lru_cache(maxsize=8)
def _signs(keys: frozenset[str], splits: frozenset[str]) -> _Signs:
    objects = {split.partition("/")[2] for split in splits if split.replace("/", "") in keys}
    signs = keys | objects
    pattern = re.compile("|".join(map(re.escape, signs))) if 0 < len(signs) <= _FEW_WORDS else None
    return _Signs(pattern, frozenset(sign[:2] for sign in signs))


@lru_cache(maxsize=8)
def _keys(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(key_of, words)) - {""}
