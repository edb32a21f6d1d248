"""Every listed word whose characters occur in a batch, before anything has judged them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ciyi.lexicon.builtin import BuiltInText
from ciyi.lexicon.dictionary import Dictionary
from ciyi.lexicon.layers import Lexicon
from ciyi.records import Array, Ranges
from ciyi.text.batch import Batch, ranges_of
from ciyi.text.search import WordIndex

# Which lists have a span. The first two are the dictionary's own numbers.
ORDINARY, NAME, LEXICON, PHRASE = 1, 2, 4, 8
MOST_BETWEEN_PARTS = 12  # characters
CERTAIN_BONUS = 100.0

_UNBROKEN = re.compile("a{2,}|d{2,}")  # `go` is no occurrence in `google`, nor `5` in `365`
_CLAUSE_END = re.compile("[，。！？；：.⋯\n]")


class Claim(NamedTuple):
    """A use that the cut is told of, because it could not know of it from our lists."""

    ranges: Ranges
    key: str
    bonus: float = 0.0  # in log-odds, for each of its ranges
    is_term: bool = True  # it is there on purpose, however its inside would be cut
    probability: float = 1.0

    @property
    def is_certain(self) -> bool:
        return self.bonus >= CERTAIN_BONUS


class Listed(NamedTuple):
    """Distinct spans, in order of start and then of length."""

    starts: Array
    ends: Array
    lists: Array


class Candidates(NamedTuple):
    listed: Listed
    users: list[Claim]  # occurrences of the words that the user has had a say in
    splits: list[Claim]  # a separable word's parts, near each other in either order
    unbroken: Array  # true for each gap that no word may end at

    def ruled(self, claimed: list[Claim]) -> "Candidates":
        """With only the claims that stand. No split word takes a place that a user has settled."""
        settled = (one for one in claimed if one.is_certain or len(one.key) > 1)
        taken = {at for one in settled for at in range(*one.ranges[0])}
        splits = [
            one for one in self.splits if all(taken.isdisjoint(range(*r)) for r in one.ranges)
        ]
        return self._replace(users=claimed, splits=splits)


def find_candidates(
    batch: Batch, lexicon: Lexicon, built_in: BuiltInText, dictionary: Dictionary
) -> Candidates:
    unbroken = np.zeros(len(batch.text), bool)
    for run in _UNBROKEN.finditer(batch.kinds):
        unbroken[run.start() + 1 : run.end()] = True
    users = []
    if words := lexicon.users_words:
        found = zip(
            *(a.tolist() for a in lexicon.users_index.occurrences(batch.codes)), strict=True
        )
        users = [Claim(((a, b),), words[n]) for a, b, n in found if not unbroken[a] | unbroken[b]]
    meetings = split_candidates(batch, lexicon.splits)
    splits = [one for one in meetings if not _ends_another_word(batch, one, lexicon)]
    return Candidates(listed_spans(batch, built_in, dictionary), users, splits, unbroken)


def listed_spans(batch: Batch, built_in: BuiltInText, dictionary: Dictionary) -> Listed:
    theirs, ours = (one.index.occurrences(batch.codes) for one in (dictionary, built_in))
    lists = np.concatenate(
        [
            dictionary.kinds[theirs.words],
            np.where(ours.words < len(built_in.words), LEXICON, PHRASE),
        ]
    )
    size = len(batch.text)
    spans = np.concatenate([one.starts * size + one.ends for one in (theirs, ours)])
    distinct, positions = np.unique(spans, return_inverse=True)
    return Listed(*np.divmod(distinct, size), np.bincount(positions, lists).astype(np.int64))


def split_candidates(batch: Batch, splits: frozenset[str]) -> Iterator[Claim]:
    """Each pair of places, in one clause, that holds the two parts of a separable word."""
    if not splits:
        return
    parts, index, pairs = _split_table(splits)
    starts, ends, found = index.occurrences(batch.codes)
    order = starts.argsort(kind="stable")
    starts, ends, found = starts[order], ends[order], found[order]
    # Pair each occurrence with those that start soon after it.
    first, last = (starts.searchsorted(ends + gap) for gap in (1, MOST_BETWEEN_PARTS + 1))
    earlier = np.repeat(np.arange(len(starts)), last - first)
    later = ranges_of(first, last)
    codes = found[earlier].astype(np.int64) * len(parts) + found[later]
    matches = pairs[pairs.searchsorted(codes) % len(pairs)] == codes
    for one, other in zip(earlier[matches].tolist(), later[matches].tolist(), strict=True):
        ranges = (int(starts[one]), int(ends[one])), (int(starts[other]), int(ends[other]))
        if not _CLAUSE_END.search(batch.text, ranges[0][1], ranges[1][0]):
            left, right = parts[found[one]], parts[found[other]]
            yield Claim(ranges, left + right if f"{left}/{right}" in splits else right + left)


def _ends_another_word(batch: Batch, claim: Claim, lexicon: Lexicon) -> bool:
    """中了病毒 has 病毒, and no 中毒. After a numeral it is only counted: 见了一面."""
    start, end = claim.ranges[1]
    return batch.kinds[start - 1] == "h" and batch.text[start - 1 : end] in lexicon.ambiguous


@lru_cache(maxsize=8)
def _split_table(splits: frozenset[str]) -> tuple[list[str], WordIndex, Array]:
    """The parts, their index, and a number for each pair of them that makes a word."""
    halves = [split.split("/") for split in splits]
    parts = sorted({part for pair in halves for part in pair})
    number = {part: position for position, part in enumerate(parts)}
    ordered = (pair for verb, rest in halves for pair in ((verb, rest), (rest, verb)))
    pairs = np.array([number[left] * len(parts) + number[right] for left, right in ordered])
    return parts, WordIndex.of(parts), np.sort(pairs)
