"""A model's words, and a user's changes laid over them."""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from ciyi.records import NOT_THE_WORD, Entry, Sense
from ciyi.text.line import key_of
from ciyi.text.search import WordIndex

_SPLIT = re.compile(r"\w+/\w+")


@dataclass(frozen=True)
class Lexicon:
    """Entries by folded word, and what a cut must know of them without loading each."""

    entries: Mapping[str, Entry] = field(default_factory=dict)
    ambiguous: frozenset[str] = frozenset()
    own: frozenset[str] = frozenset()  # the user defined them, and so they overrule the rest
    corrected: frozenset[str] = frozenset()  # the user said of some use what it is, or isn't
    splits: frozenset[str] = frozenset()  # each separable word, with a slash where it comes apart
    readings: Mapping[str, str] = field(default_factory=dict)  # the user's, which always win

    def with_entries(
        self, changed: Mapping[str, Entry], own: Iterable[str], readings: Mapping[str, str]
    ) -> Self:
        """This lexicon, with `changed` in place of its entries for those words."""
        kept_splits = {split for split in self.splits if split.replace("/", "") not in changed}
        return type(self)(
            ChainMap(changed, self.entries),  # type: ignore[arg-type]  # only read
            self.ambiguous.difference(changed) | {k for k, entry in changed.items() if entry.head},
            self.own.union(own),
            self.corrected | {key for key, entry in changed.items() if _is_corrected(entry)},
            frozenset(kept_splits.union(*(splits_of(e.senses) for e in changed.values()))),
            {**self.readings, **readings},
        )

    @cached_property
    def users_words(self) -> list[str]:
        """Those that the user has had a say in."""
        return sorted(self.own | self.corrected | self.readings.keys())

    @cached_property
    def users_index(self) -> WordIndex:
        return WordIndex.of(self.users_words)

    @cached_property
    def punctuated(self) -> re.Pattern[str] | None:
        """Matches the user's words that hold punctuation, as 你好，李焕英 does."""
        words = [word for word in self.users_words if not word.replace(" ", "").isalnum()]
        return re.compile("|".join(map(re.escape, words))) if words else None


def splits_of(senses: Iterable[Sense]) -> set[str]:
    """A cell may list several ways: 开/夜车 开夜/车."""
    return {key_of(split) for sense in senses for split in _SPLIT.findall(sense.splits)}


def _is_corrected(entry: Entry) -> bool:
    return bool(entry.corrections) or any(s.sense == NOT_THE_WORD for s in entry.senses)
