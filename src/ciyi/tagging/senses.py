"""From a word's features to its ranked senses."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, repeat
from typing import NamedTuple

import numpy as np

from ciyi.lexicon.corrections import correction
from ciyi.records import NOT_THE_WORD, Choice, Entry, Sense
from ciyi.tagging.method import Encoded, Method
from ciyi.tagging.tokens import Token
from ciyi.text.batch import Batch
from ciyi.text.folding import script_of
from ciyi.text.line import Mention

_DECIMALS = 6
# Taken from a sense's score. People mix the scripts, so a shared spelling rules out less.
_RULED_OUT, _UNLIKELY = 20.0, 4.0
_BRAND = re.compile(
    r"\b(brand|company|app|maker|firm|platform|chain|automaker|manufacturer|website)\b"
)


class Ranked(NamedTuple):
    ranking: tuple[Choice, ...]
    distance: float = 0.0
    is_corrected: bool = False

    @property
    def is_the_word(self) -> bool:
        return self.ranking[0].sense.sense != NOT_THE_WORD


@dataclass(frozen=True)
class Ranker:
    """Ranks the senses of words in one batch."""

    method: Method
    entries: Mapping[str, Entry]
    batch: Batch
    encoded: Encoded

    def rank(self, tokens: Sequence[Token]) -> list[Ranked]:
        """Each token's key must have an entry."""
        rows_by_key: dict[str, list[int]] = {}
        for row, token in enumerate(tokens):
            rows_by_key.setdefault(token.key, []).append(row)
        ranked: dict[int, Ranked] = {}
        groups = []
        for key, rows in rows_by_key.items():
            if (entry := self.entries[key]).head:
                groups.append((entry, rows))
            else:
                ranked |= dict.fromkeys(rows, Ranked((Choice(entry.senses[0], 1.0),)))
        if order := [row for _, rows in groups for row in rows]:
            ranked.update(
                zip(order, self._ranked([tokens[row] for row in order], groups), strict=True)
            )
        return [ranked[row] for row in range(len(tokens))]

    def _ranked(
        self, tokens: Sequence[Token], groups: Sequence[tuple[Entry, Sequence[int]]]
    ) -> Iterator[Ranked]:
        """`tokens` come word by word. All their senses' scores lie in one flat array."""
        features = self.encoded.features([token.ranges for token in tokens])
        entries = [entry for entry, rows in groups for _ in rows]
        bounds = [0, *accumulate(len(rows) for _, rows in groups)]
        scored = self.method.score(
            [
                (e.head, features[a:b])
                for (e, _), a, b in zip(groups, bounds, bounds[1:], strict=False)
            ]
        )
        counts = np.array([len(entry.senses) for entry in entries])
        firsts = counts.cumsum() - counts
        scores = scored.senses.astype(np.float64) * np.repeat(
            [e.sharpness for e in entries], counts
        )
        corrected = [False] * len(tokens)
        for row, (token, entry) in enumerate(zip(tokens, entries, strict=True)):
            if entry.corrections or token.parts or entry.has_spellings or token.kind == "person":
                mention = self.batch.mention(token.ranges, token.key)
                own = scores[firsts[row] : firsts[row] + counts[row]]
                own -= [_penalty(sense, token, mention) for sense in entry.senses]
                if given := correction(entry, mention):
                    own[:] = [0 if sense.sense == given else -np.inf for sense in entry.senses]
                    corrected[row] = True
        chances = np.exp(scores - np.maximum.reduceat(scores, firsts).repeat(counts))
        chances /= np.add.reduceat(chances, firsts).repeat(counts)
        order = np.lexsort((-chances, firsts.repeat(counts)))
        senses = list(chain.from_iterable(entry.senses for entry in entries))
        pairs = zip(
            map(senses.__getitem__, order.tolist()),
            chances[order].round(_DECIMALS).tolist(),
            strict=True,
        )
        choices = tuple(map(tuple.__new__, repeat(Choice), pairs))
        rankings = map(choices.__getitem__, map(slice, firsts.tolist(), (firsts + counts).tolist()))
        distances = repeat(0.0) if scored.distances is None else scored.distances.tolist()
        return map(tuple.__new__, repeat(Ranked), zip(rankings, distances, corrected, strict=False))


def is_name(sense: Sense) -> bool:
    return "PROPN" in sense.pos


def is_brand(sense: Sense) -> bool:
    return is_name(sense) and bool(_BRAND.search(f"{sense.sense} {sense.en}".lower()))


def is_surname(sense: Sense) -> bool:
    return is_name(sense) and "surname" in f"{sense.sense} {sense.en}".lower()


def _penalty(sense: Sense, token: Token, mention: Mention) -> float:
    """What the cut and the script have settled against a sense."""
    if token.parts and not sense.splits:
        return _RULED_OUT
    if token.kind == "person" and len(token.key) == 1 and not is_surname(sense):
        return _RULED_OUT
    if not sense.traditional or mention.written in re.split(r"\W+", sense.traditional):
        return 0.0
    if script_of(mention.written) == "traditional":
        return _RULED_OUT
    return _UNLIKELY * (script_of(mention.surroundings) == "traditional")
