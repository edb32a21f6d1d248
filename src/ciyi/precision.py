"""Precision and recall: of each sense, and of the tags that pass a confidence threshold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ciyi.records import NOT_THE_WORD

THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)


class Outcome(NamedTuple):
    """A labelled instance, and what was said of it."""

    word: str
    labels: tuple[str, ...]
    answer: str | None
    confidence: float | None

    @property
    def sense(self) -> str:
        """Of several acceptable senses, it counts under the one given, or else the first."""
        return self.answer if self.answer and self.answer in self.labels else self.labels[0]


class SenseScore(NamedTuple):
    """A fraction is None where nothing could be counted."""

    word: str
    sense: str
    instances: int
    predicted: int
    correct: int
    precision: float | None
    recall: float | None
    f1: float | None


class Threshold(NamedTuple):
    """What `--min-confidence` would keep."""

    confidence: float
    kept: int
    correct: int
    precision: float | None
    recall: float | None
    f1: float | None


def sense_scores(outcomes: Sequence[Outcome]) -> list[SenseScore]:
    instances = Counter((one.word, one.sense) for one in outcomes)
    predicted = Counter((one.word, one.answer) for one in outcomes if one.answer is not None)
    correct = Counter((one.word, one.sense) for one in outcomes if one.answer == one.sense)
    order = {word: at for at, word in enumerate(dict.fromkeys(one.word for one in outcomes))}
    scores = []
    for pair in sorted(instances | predicted, key=lambda p: (order[p[0]], -instances[p])):
        counts = instances[pair], predicted[pair], correct[pair]
        scores.append(SenseScore(*pair, *counts, *_fractions(*counts)))
    return scores


def thresholds(outcomes: Sequence[Outcome], sense: str | None = None) -> Iterator[Threshold]:
    """Over all words, for the senses with one name, or else for all but `-`, which is no tag."""

    def counts(name: str | None) -> bool:
        return name not in (None, NOT_THE_WORD) if sense is None else name == sense

    instances = sum(counts(one.sense) for one in outcomes)
    tags = [one for one in outcomes if counts(one.answer)]
    for least in THRESHOLDS if any(one.confidence is not None for one in tags) else ():
        right = [one.answer == one.sense for one in tags if (one.confidence or 0) >= least]
        kept, correct = len(right), sum(right)
        yield Threshold(least, kept, correct, *_fractions(instances, kept, correct))


def _fractions(
    instances: int, predicted: int, correct: int
) -> tuple[float | None, float | None, float | None]:
    return (
        correct / predicted if predicted else None,
        correct / instances if instances else None,
        2 * correct / (instances + predicted) if instances + predicted else None,
    )
