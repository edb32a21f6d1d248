"""A concordance, and the figures that it gives."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ciyi.corpus.concordance.collocates import Collocate, collocates
from ciyi.corpus.concordance.significance import RateTest, ShareTest, rate_test, share_test
from ciyi.corpus.concordance.uses import Kind, Use
from ciyi.evaluation import wilson_interval
from ciyi.records import Array, Sense

OTHER_KINDS: dict[Kind, str] = {
    "inside": "inside a longer word",
    "name": "as or in a name",
    "across": "across two or more words",
    "other": "otherwise not this word",
}


class Tally(NamedTuple):
    group: str
    sense: str
    uses: int
    share: float  # of the word's uses in the group
    low: float  # the share's 95% interval, Wilson's
    high: float
    per_million: float  # of the group's characters
    odd: int


@dataclass(frozen=True)
class Concordance:
    """Each occurrence of a word is among its `uses` or the `others`. See `ciyi.concordance`."""

    word: str
    senses: Sequence[Sense]
    uses: list[Use]
    others: list[Use]
    characters: Counter[str]  # by group
    frequencies: Mapping[str, int]  # of the corpus's other words

    @cached_property
    def by_sense(self) -> dict[str, list[Use]]:
        """The senses that occur, commonest first."""
        senses: dict[str, list[Use]] = {}
        for use in self.uses:
            senses.setdefault(use.sense, []).append(use)
        return dict(sorted(senses.items(), key=lambda sense: -len(sense[1])))

    @cached_property
    def others_by_kind(self) -> dict[Kind, list[Use]]:
        kinds = {kind: [one for one in self.others if one.kind == kind] for kind in OTHER_KINDS}
        return {kind: others for kind, others in kinds.items() if others}

    def holders(self, kind: Kind) -> list[tuple[str, int]]:
        """The words that hold the other occurrences of one kind, and how many each holds."""
        return Counter(o.inside for o in self.others if o.kind == kind and o.inside).most_common()

    def totals(self) -> list[Tally]:
        """For each sense, in the whole corpus."""
        return self._tallies("", self.uses, self.characters.total())

    def tallies(self) -> list[Tally]:
        """For each group and sense."""
        uses: dict[str, list[Use]] = {group: [] for group in sorted(self.characters)}
        for use in self.uses:
            uses[use.group].append(use)
        return [t for g, own in uses.items() for t in self._tallies(g, own, self.characters[g])]

    def collocates(self, sense: str) -> list[Collocate]:
        return collocates(self.by_sense.get(sense, []), self.frequencies)

    def share_test(self) -> ShareTest | None:
        """None unless there are two groups and two senses."""
        return share_test(self._counts)

    def rate_tests(self) -> dict[str, RateTest]:
        """By sense; empty unless there are two groups."""
        sizes = np.array([self.characters[group] for group in sorted(self.characters)])
        tests = (rate_test(counts, sizes) for counts in self._counts.T)
        return {sense: test for sense, test in zip(self.by_sense, tests, strict=True) if test}

    def gloss(self, sense: str) -> str:
        return next((gloss_shown(one) for one in self.senses if one.sense == sense), "")

    @cached_property
    def _counts(self) -> Array:
        counts = np.array([tally.uses for tally in self.tallies()], np.int64)
        return counts.reshape(len(self.characters), len(self.by_sense))

    def _tallies(self, group: str, uses: Sequence[Use], characters: int) -> list[Tally]:
        counts, odd = Counter(u.sense for u in uses), Counter(u.sense for u in uses if u.odd)
        tallies = []
        for sense in self.by_sense:
            n = counts[sense]
            low, high = wilson_interval(n, len(uses)) if uses else (0.0, 1.0)
            share, rate = n / max(len(uses), 1), 1e6 * n / max(characters, 1)
            tallies.append(Tally(group, sense, n, share, low, high, rate, odd[sense]))
        return tallies


def gloss_shown(sense: Sense) -> str:
    return " ".join(filter(None, (sense.pinyin, sense.gloss, sense.en)))
