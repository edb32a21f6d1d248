"""A model from nothing but a dataset."""

from collections.abc import Mapping
from typing import Any

from ciyi.errors import CiyiError, raise_together
from ciyi.lexicon.layers import Lexicon
from ciyi.methods import method_class
from ciyi.methods.gloss import gloss_of
from ciyi.model import Model
from ciyi.progress import Progress, silent
from ciyi.records import NOT_THE_WORD, Dataset, Entry, Weights
from ciyi.tagging.method import Method, ReadsGlosses
from ciyi.training.encoding import encode_words
from ciyi.training.families import with_families
from ciyi.training.report import Report
from ciyi.training.validation import best_sharpness, cross_validate
from ciyi.training.words import WordData, gather, readings_of


class TrainedModel(Model):
    """A model fresh from training, with the report that is not saved with it."""

    def __init__(self, method: Method, lexicon: Lexicon, report: Report) -> None:
        super().__init__(method, lexicon)
        self.report = report


def train_model(
    dataset: Dataset, method_name: str, options: Mapping[str, Any], progress: Progress = silent
) -> TrainedModel:
    kind = method_class(method_name)
    words = gather(dataset, {})
    require_something(bool(words))
    uses = [mention for word in words.values() for _, mention in word.uses()]
    method, words = with_families(kind.create(method_name, uses, options), words)
    ambiguous = teachable(words, method)
    encoded = encode_words(method, list(ambiguous.values()), progress)
    held_out = cross_validate(method, encoded, progress)
    sharpness = best_sharpness(encoded, held_out)
    entries = entries_of(words, dict(zip(ambiguous, method.fit(encoded), strict=True)), sharpness)

    report = Report(unlabelled=sum(not instance.senses for instance in dataset.instances))
    lone = (entry.senses[0] for entry in entries.values() if not entry.head)
    report.single_sense_words = [sense.word for sense in lone if sense.sense != NOT_THE_WORD]
    for word, arrays, held in zip(ambiguous.values(), encoded, held_out, strict=True):
        report.add(word, arrays, held, sharpness)
    return TrainedModel(
        method, Lexicon().with_entries(entries, entries, readings_of(dataset)), report
    )


def fit_heads(
    method: Method, words: Mapping[str, WordData], progress: Progress = silent
) -> dict[str, Weights]:
    """A head for each ambiguous word, without validation."""
    ambiguous = teachable(words, method)
    heads = method.fit(encode_words(method, list(ambiguous.values()), progress))
    return dict(zip(ambiguous, heads, strict=True))


def require_something(has_something: bool) -> None:
    if not has_something:
        raise CiyiError(
            "There is nothing to learn from: no senses and no labelled sentences. "
            "Fill in a sense column, or give a Senseval file's answers with --key."
        )


def teachable(words: Mapping[str, WordData], method: Method) -> dict[str, WordData]:
    """The ambiguous words, provided that the method has something to learn each sense from."""
    ambiguous = {key: word for key, word in words.items() if len(word.senses) > 1}
    reads_glosses = isinstance(method, ReadsGlosses)
    mend = (
        "no gloss either. Add one or the other."
        if reads_glosses
        else f"{method.name} can't learn from a gloss. Add one, or use the contextual method."
    )
    raise_together(
        [
            f"The sense “{sense.sense}” of {sense.word} has no example, and {mend}"
            for word in ambiguous.values()
            for sense, labels in zip(word.senses.values(), word.label_counts(), strict=True)
            if not (labels or sense.examples or word.in_family)
            and not (reads_glosses and (gloss_of(sense) or sense.sense == NOT_THE_WORD))
        ]
    )
    return ambiguous


def entries_of(
    words: Mapping[str, WordData], heads: Mapping[str, Weights], sharpness: float = 1.0
) -> dict[str, Entry]:
    return {
        key: Entry(tuple(word.senses.values()), word.label_counts(), heads.get(key, {}), sharpness)
        for key, word in words.items()
    }
