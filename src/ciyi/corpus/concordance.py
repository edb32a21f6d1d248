"""A word's uses in a corpus, grouped by sense."""

import random
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ciyi.corpus.items import Item, Selection, tag_items
from ciyi.corpus.job import overlapped
from ciyi.errors import CiyiError
from ciyi.model import Model
from ciyi.records import NOT_THE_WORD, Sense, Word

UNFIT = "(no sense fits)"

_CONTEXT = 100  # characters kept on each side
_FARTHEST_FIT = 3.5  # about one use in fifty lies further out, in running text
_LEAST_CONFIDENCE = 0.5
_SPACE = re.compile(r"\s+")


class Use(NamedTuple):
    file: str
    line: int
    start: int
    group: str
    left: str
    word: str
    right: str
    sense: str
    confidence: float
    distance: float

    @property
    def kind(self) -> str:
        """The sense, unless the use is unlike all of them or torn between them."""
        fits = self.distance <= _FARTHEST_FIT and self.confidence >= _LEAST_CONFIDENCE
        return self.sense if fits else UNFIT

    def sides(self, width: int) -> tuple[str, str]:
        return _SPACE.sub(" ", self.left)[-width:], _SPACE.sub(" ", self.right)[:width]


class Tally(NamedTuple):
    group: str
    sense: str
    uses: int
    share: float  # of the word's uses in the group
    per_million: float  # of the group's characters


@dataclass
class Concordance:
    senses: Sequence[Sense]
    uses: list[Use] = field(default_factory=list)
    characters: Counter[str] = field(default_factory=Counter)  # by group

    def by_kind(self) -> dict[str, list[Use]]:
        """The senses that occur, commonest first, and then the unfit uses, strangest first."""
        kinds: dict[str, list[Use]] = {}
        for use in self.uses:
            kinds.setdefault(use.kind, []).append(use)
        kinds.get(UNFIT, []).sort(key=lambda use: -use.distance)
        return dict(sorted(kinds.items(), key=lambda kind: (kind[0] == UNFIT, -len(kind[1]))))

    def tallies(self) -> list[Tally]:
        counts = Counter((use.group, use.kind) for use in self.uses)
        totals = Counter(use.group for use in self.uses)
        kinds = list(self.by_kind())
        return [
            Tally(group, kind, n, n / max(totals[group], 1), 1e6 * n / max(characters, 1))
            for group, characters in sorted(self.characters.items())
            for kind in kinds
            for n in [counts[group, kind]]
        ]

    def gloss(self, kind: str) -> str:
        named = (sense for sense in self.senses if sense.sense == kind)
        return next((" ".join(filter(None, (s.pinyin, s.gloss, s.en))) for s in named), "")

    def use_rows(self) -> list[Sequence[object]]:
        header = (
            "sense",
            "left",
            "word",
            "right",
            "confidence",
            "likeliest",
            "group",
            "file",
            "line",
            "start",
        )
        return [header] + [
            (kind, u.left, u.word, u.right, u.confidence, u.sense, u.group, u.file, u.line, u.start)
            for kind, uses in self.by_kind().items()
            for u in uses
        ]

    def sample_rows(self, size: int, seed: int) -> list[Sequence[object]]:
        """Instances to label. The model's answer is left out, so that it sways no one."""
        rows: list[Sequence[object]] = [
            ("id", "in_context", "sense", "word", "text", "start", "end")
        ]
        for use in random.Random(seed).sample(self.uses, min(size, len(self.uses))):
            shown = f"【{use.word}】".join(use.sides(20))
            text, start = use.left + use.word + use.right, len(use.left)
            place = f"{use.file}:{use.line}:{use.start}"
            rows.append((place, shown, "", use.word, text, start, start + len(use.word)))
        return rows


def collect(
    model: Model, word: str, chunks: Iterable[list[Item]], group_of: Callable[[Item], str]
) -> Concordance:
    senses = model.senses(word)
    if len(senses) < 2:
        raise CiyiError(
            f"The model has {'one sense' if senses else 'no entry'} for {word}, so there is "
            "nothing to tell apart. Define its senses with --lexicon."
        )
    found = Concordance([sense for sense in senses if sense.sense != NOT_THE_WORD])

    def tagged(items: list[Item]) -> Iterable[tuple[Item, list[Word]]]:
        return zip(items, tag_items(model, items, Selection((word,))), strict=True)

    for pairs in overlapped(tagged, chunks):
        for item, words in pairs:
            group = group_of(item)
            found.characters[group] += _length(item)
            found.uses += (_use(item, group, word) for word in words)
    return found


def _length(item: Item) -> int:
    """In characters, without spaces or a tagged corpus's tags."""
    if item.tokens is None:
        return sum(map(len, item.text.split()))
    return sum(end - start for start, end in item.tokens)


def _use(item: Item, group: str, word: Word) -> Use:
    if item.tokens is None:
        left = item.text[max(0, word.start - _CONTEXT) : word.start]
        right = item.text[word.end : word.end + _CONTEXT]
    else:
        at = bisect_left(item.tokens, (word.start, word.end))
        before, after = item.tokens[max(0, at - _CONTEXT) : at], item.tokens[at + 1 : at + _CONTEXT]
        left, right = ("".join(item.text[a:b] for a, b in side) for side in (before, after))
    sense, confidence = word.ranking[0]
    place = (item.file, item.line, word.start, group)
    return Use(*place, left, word.text, right, sense.sense, confidence, word.distance)
