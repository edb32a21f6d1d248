"""What `discover` finds, and how each group is described."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ciyi.corpus.concordance.collocates import Collocate, collocates
from ciyi.corpus.concordance.counts import gloss_shown
from ciyi.corpus.concordance.uses import Use
from ciyi.corpus.discovery.clustering import unit
from ciyi.corpus.discovery.grouping import Grouping
from ciyi.records import Array, Sense

_TIMES_AS_LIKELY = 2  # near this group's uses as near the others', for a collocate to be its own
_MOST_MAPPED = 20_000  # uses that set the map's axes


class Group(NamedTuple):
    word: str
    name: str
    uses: list[Use]  # the most typical first
    share: float
    collocates: list[Collocate]  # those that set it apart
    match: Sense | None
    map: Array  # two coordinates for each use


@dataclass(frozen=True)
class Discovery:
    """See `ciyi.discover`."""

    uses: list[Use]  # in the input's order, each with its group's name as its `sense`
    words: dict[str, list[Group]]  # each word's groups, the largest first
    senses: dict[str, Sequence[Sense]]  # each word's in the lexicon
    skipped: int = 0  # occurrences in the corpus that weren't the word

    @property
    def groups(self) -> list[Group]:
        return [group for groups in self.words.values() for group in groups]

    def verdict(self, group: Group) -> str:
        if group.match:
            return f"matches {group.match.sense}: {gloss_shown(group.match)}".rstrip(": ")
        return "matches no sense" + ": the lexicon has no entry" * (not self.senses[group.word])


def names_of(matches: Sequence[Sense | None], senses: Sequence[Sense]) -> list[str]:
    """The sense's name for its largest group, and a numbered name for each other group."""
    names: list[str] = []
    for number, match in enumerate(matches, 1):
        if match and match.sense not in names:
            names.append(match.sense)
            continue
        taken = {*names, *(sense.sense for sense in senses)}
        stem, number = (match.sense, 2) if match else ("group", number)
        while f"{stem}-{number}" in taken:
            number += 1
        names.append(f"{stem}-{number}")
    return names


def described(
    word: str, uses: Sequence[Use], grouping: Grouping, frequencies: Mapping[str, int]
) -> list[Group]:
    """`uses` have their groups' names."""
    everywhere = Counter(near for use in uses for near in use.neighbours)
    places, groups = _flattened(grouping.points), []
    for number, match in enumerate(grouping.matches):
        rows = np.flatnonzero(grouping.labels == number)
        directions = unit(grouping.points[rows])
        rows = rows[np.argsort(-directions @ directions.mean(axis=0), kind="stable")]
        own, rest = [uses[row] for row in rows.tolist()], len(uses) - len(rows)
        distinctive = [
            one
            for one in collocates(own, frequencies)
            if one.together * rest
            >= _TIMES_AS_LIKELY * (everywhere[one.word] - one.together) * len(own)
            or not rest
        ]
        share = len(own) / len(uses)
        groups.append(Group(word, own[0].sense, own, share, distinctive, match, places[rows]))
    return groups


def different(uses: Sequence[Use]) -> list[Use]:
    """The first of the uses that read alike."""
    first: dict[tuple[str, str], Use] = {}
    for use in uses:
        first.setdefault((use.left[-12:], use.right[:12]), use)
    return [*first.values()]


def _flattened(points: Array) -> Array:
    """Along the two directions in which they vary most, from 0 to 1."""
    some = points[:: len(points) // _MOST_MAPPED + 1]
    centred = some - some.mean(axis=0)
    places = points @ np.linalg.eigh(centred.T @ centred)[1][:, :-3:-1]
    sizes = np.ptp(places, axis=0)
    scaled: Array = (places - places.min(axis=0) - sizes / 2) / np.maximum(sizes, 1e-4) + 0.5
    return scaled
