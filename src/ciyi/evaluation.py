"""Score answers against labels, as SemEval and the paper do."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from statistics import fmean
from typing import NamedTuple

import numpy as np

from ciyi.errors import CiyiError
from ciyi.formats.rows import sense_name
from ciyi.model import Model
from ciyi.precision import Outcome, SenseScore, Threshold, sense_scores, thresholds
from ciyi.progress import Progress, chunks, silent
from ciyi.records import NOT_THE_WORD, Instance, Ranges, Sense, Word
from ciyi.tagging.analysis import TARGETS_PER_BATCH
from ciyi.text.line import mentions_of

Answers = Sequence[str | None]  # one for each instance; None where there is no answer

_RESAMPLES = 2000
_Z_95 = 1.959964


class WordScore(NamedTuple):
    word: str
    instances: int
    correct: int
    accuracy: float


class Confusion(NamedTuple):
    word: str
    sense: str
    predicted: str | None
    times: int


class Accuracy(NamedTuple):
    micro: float  # over instances, as the task scored it
    macro: float  # the mean over words: the paper's equation 16


class Comparison(NamedTuple):
    """Two systems on the same instances, by McNemar's exact test."""

    only_first_right: int
    only_second_right: int
    p_value: float


@dataclass(frozen=True)
class Evaluation:
    """Accuracies are fractions. An instance with no answer counts as wrong."""

    instances: int
    micro: float
    macro: float
    micro_interval: tuple[float, float]  # 95%, Wilson's
    macro_interval: tuple[float, float]  # 95%, resampling each word's instances
    coverage: float
    most_frequent_sense: Accuracy
    words: list[WordScore]
    confusions: list[Confusion]
    unlabelled: int  # rows with no sense, which are left out
    answers: Answers  # for every row
    rows: Sequence[Instance]  # every row, with its labels as senses' names
    outcomes: Sequence[Outcome]  # for every labelled row

    @property
    def senses(self) -> list[SenseScore]:
        """Each sense's precision, recall and F1."""
        return sense_scores(self.outcomes)

    def thresholds(self, sense: str | None = None) -> list[Threshold]:
        """What each `min_confidence` keeps of all tags, or of those with one sense's name."""
        if sense is not None and all(one.sense != sense for one in self.senses):
            raise CiyiError(f"No label or answer is “{sense}”. Give a sense's name, as labelled.")
        return list(thresholds(self.outcomes, sense))


def evaluate_model(
    model: Model,
    instances: Sequence[Instance],
    progress: Progress = silent,
    as_tagged: bool = False,
) -> Evaluation:
    _require_labels(instances)
    entries = [model.entries.get(key) for key in _keys(instances)]
    offered = [[sense.sense for sense in entry.senses] if entry else [] for entry in entries]
    instances = [
        _with_sense_names(instance, entry.senses) if entry else instance
        for instance, entry in zip(instances, entries, strict=True)
    ]
    _require_shared_senses(instances, offered, "the model's senses")
    words = _tagged(model, instances, progress) if as_tagged else model.answer(instances, progress)
    answers = [
        word.sense if word else NOT_THE_WORD if NOT_THE_WORD in (*names, *row.senses) else None
        for word, row, names in zip(words, instances, offered, strict=True)
    ]  # to drop a span is to say that it isn't the word
    baseline = [entry.commonest.sense if entry else None for entry in entries]
    return _evaluation(instances, answers, baseline, [w.confidence if w else None for w in words])


def _tagged(
    model: Model, instances: Sequence[Instance], progress: Progress
) -> Sequence[Word | None]:
    """What `tag` lists at exactly each instance's place."""
    mentions = mentions_of(instances)
    keys = tuple({mention.key for mention in mentions})
    texts = list(dict.fromkeys(instance.text for instance in instances))
    listed: dict[tuple[str, Ranges], Word] = {}
    for some in chunks(texts, TARGETS_PER_BATCH, "Tagging", progress):
        for text, words in zip(some, model.tag_many(some, words=keys), strict=True):
            listed |= {(text, word.parts or ((word.start, word.end),)): word for word in words}
    return [
        listed.get((instance.text, tuple(mention.line.in_text(*at) for at in mention.ranges)))
        for instance, mention in zip(instances, mentions, strict=True)
    ]


def evaluate_answers(instances: Sequence[Instance], answers: Answers) -> Evaluation:
    """Score another system. With no training data, the baseline is counted on the labels."""
    _require_labels(instances)
    _require_shared_senses(instances, [[a] if a else [] for a in answers], "the predictions")
    keys = _keys(instances)
    counts: dict[str, Counter[str]] = {key: Counter() for key in keys}
    for key, instance in zip(keys, instances, strict=True):
        counts[key].update(instance.senses)
    baseline = [max(counts[key], key=counts[key].__getitem__, default=None) for key in keys]
    return _evaluation(instances, answers, baseline, [None] * len(answers))


def _with_sense_names(instance: Instance, senses: Sequence[Sense]) -> Instance:
    """The instance, with each label that is a sense's gloss put as that sense's name."""
    labels = (sense_name(label, senses) for label in instance.senses)
    return replace(instance, senses=tuple(dict.fromkeys(labels)))


def compare(instances: Sequence[Instance], first: Answers, second: Answers) -> Comparison:
    outcomes = Counter(zip(_right(instances, first), _right(instances, second), strict=True))
    wins, losses = outcomes[True, False], outcomes[False, True]
    ways = tail = 1
    for count in range(min(wins, losses)):
        ways = ways * (wins + losses - count) // (count + 1)
        tail += ways
    return Comparison(wins, losses, min(1.0, 2 * tail / 2 ** (wins + losses)))


def _evaluation(
    instances: Sequence[Instance],
    answers: Answers,
    baseline: Answers,
    confidences: Sequence[float | None],
) -> Evaluation:
    given, rows = answers, instances
    labelled = [bool(instance.senses) for instance in instances]
    instances = list(compress(instances, labelled))
    answers, baseline = list(compress(answers, labelled)), list(compress(baseline, labelled))
    keys = _keys(instances)
    right = _right(instances, answers)
    words = _word_scores(keys, right)
    mistakes = Counter(
        (key, instance.senses[0], answer)
        for key, instance, answer, is_right in zip(keys, instances, answers, right, strict=True)
        if not is_right
    )
    return Evaluation(
        len(instances),
        *_accuracy(words),
        micro_interval=wilson_interval(sum(right), len(right)),
        macro_interval=_macro_interval(words),
        coverage=fmean(answer is not None for answer in answers),
        most_frequent_sense=_accuracy(_word_scores(keys, _right(instances, baseline))),
        words=words,
        confusions=[Confusion(*mistake, times) for mistake, times in mistakes.most_common()],
        unlabelled=len(given) - len(answers),
        answers=given,
        rows=rows,
        outcomes=[
            *map(
                Outcome,
                keys,
                (i.senses for i in instances),
                answers,
                compress(confidences, labelled),
            )
        ],
    )


def _keys(instances: Sequence[Instance]) -> list[str]:
    return [mention.key for mention in mentions_of(instances)]


def _right(instances: Sequence[Instance], answers: Answers) -> list[bool]:
    return [answer in instance.senses for instance, answer in zip(instances, answers, strict=True)]


def _word_scores(keys: Sequence[str], right: Sequence[bool]) -> list[WordScore]:
    correct = Counter(key for key, is_right in zip(keys, right, strict=True) if is_right)
    return [WordScore(key, n, correct[key], correct[key] / n) for key, n in Counter(keys).items()]


def _accuracy(words: Sequence[WordScore]) -> Accuracy:
    micro = sum(word.correct for word in words) / sum(word.instances for word in words)
    return Accuracy(micro, fmean(word.accuracy for word in words))


def wilson_interval(correct: int, total: int) -> tuple[float, float]:
    centre = (correct + _Z_95**2 / 2) / (total + _Z_95**2)
    reach = _Z_95 * math.sqrt(correct * (total - correct) / total + _Z_95**2 / 4)
    reach /= total + _Z_95**2
    return max(0.0, centre - reach), min(1.0, centre + reach)


def _macro_interval(words: Sequence[WordScore]) -> tuple[float, float]:
    random = np.random.default_rng(0)
    totals = np.zeros(_RESAMPLES)
    for word in words:
        totals += random.binomial(word.instances, word.accuracy, _RESAMPLES) / word.instances
    low, high = np.quantile(totals / len(words), [0.025, 0.975])
    return float(low), float(high)


def _require_labels(instances: Sequence[Instance]) -> None:
    if not any(instance.senses for instance in instances):
        raise CiyiError(
            "There are no labels to score against. "
            "Fill in a sense column, or give a Senseval file's answers with --key."
        )


def _require_shared_senses(
    instances: Sequence[Instance], offered: Sequence[Iterable[str]], what: str
) -> None:
    """Labels from another inventory would score zero, which looks like a result but isn't."""
    labels = {label for instance in instances for label in instance.senses}
    if labels.isdisjoint(name for names in offered for name in names):
        first = next(instance for instance in instances if instance.senses)
        raise CiyiError(
            f"The labels (such as “{first.senses[0]}” for {first.word}) share "
            f"nothing with {what}. Use the names that `ciyi senses` shows, or score a model "
            "trained on these labels with --model."
        )
