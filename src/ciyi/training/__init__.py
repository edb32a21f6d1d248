"""Compile lexicons and labelled sentences into a model, or into changes to one."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ciyi.errors import CiyiError, raise_together
from ciyi.methods import method_class
from ciyi.methods.gloss import gloss_of
from ciyi.methods.interface import Method
from ciyi.model import Model
from ciyi.progress import Progress, silent
from ciyi.records import Dataset, Entry, Weights
from ciyi.training.lessons import encode_lessons
from ciyi.training.material import Material, gather
from ciyi.training.report import Report
from ciyi.training.validation import best_sharpness, cross_validate


class TrainedModel(Model):
    """A model fresh from training, with the report that is not saved with it."""

    def __init__(self, method: Method, entries: Mapping[str, Entry], report: Report) -> None:
        super().__init__(method, entries)
        self.report = report


def train_model(
    dataset: Dataset, method_name: str, options: Mapping[str, Any], progress: Progress = silent
) -> TrainedModel:
    kind = method_class(method_name)
    words = _teachable(gather(dataset, {}))
    uses = [span for material in words.values() for _, span in material.uses()]
    method = kind.create(method_name, uses, options)
    ambiguous = _ambiguous(words, method)
    lessons = encode_lessons(method, list(ambiguous.values()), progress)
    held_out = cross_validate(method, lessons, progress)
    sharpness = best_sharpness(lessons, held_out)
    entries = _entries(words, dict(zip(ambiguous, method.fit(lessons), strict=True)), sharpness)

    report = Report(unlabelled=sum(not instance.senses for instance in dataset.instances))
    report.single_sense_words = [entry.word for entry in entries.values() if not entry.head]
    for material, lesson, held in zip(ambiguous.values(), lessons, held_out, strict=True):
        report.add(material, lesson, held, sharpness)
    return TrainedModel(method, entries, report)


def fit_entries(
    method: Method, words: Mapping[str, Material], progress: Progress = silent
) -> dict[str, Entry]:
    """Entries for `words`, without validation. Lexicons alone give what `train_model` gives."""
    ambiguous = _ambiguous(words, method)
    heads = method.fit(encode_lessons(method, list(ambiguous.values()), progress))
    return _entries(words, dict(zip(ambiguous, heads, strict=True)))


def adapt_model(model: Model, dataset: Dataset, progress: Progress = silent) -> Model:
    """`model` with the dataset's words refitted, and every other word as it was."""
    if dataset.instances and not any(instance.senses for instance in dataset.instances):
        raise CiyiError(
            f"No sentence is labelled, from {dataset.instances[0].place} on. "
            "Fill in a column named sense."
        )
    words = _teachable(gather(dataset, model.entries))
    defined = gather(Dataset(dataset.senses), {})
    raise_together(
        [
            f"The model learned {key} from labelled sentences, which it doesn't keep, so more "
            "can't be added. Train again on all the sentences together."
            for key in words
            if key not in defined and key in model.entries and any(model.entries[key].label_counts)
        ]
    )
    changed = fit_entries(model.method, words, progress)
    for key, material in words.items():
        corrections = {span.context().digest(): one.senses[0] for one, span in material.labelled}
        changed[key] = replace(changed[key], corrections=corrections)
    ambiguous = (model.ambiguous - changed.keys()) | {k for k, e in changed.items() if e.head}
    entries = ChainMap(changed, model.entries)  # type: ignore[arg-type]  # only read
    return Model(model.method, entries, ambiguous)


def _teachable(words: dict[str, Material]) -> dict[str, Material]:
    if not words:
        raise CiyiError(
            "There is nothing to learn from: no senses and no labelled sentences. "
            "Fill in a sense column, or give a Senseval file's answers with --key."
        )
    return words


def _ambiguous(words: Mapping[str, Material], method: Method) -> dict[str, Material]:
    ambiguous = {key: material for key, material in words.items() if len(material.senses) > 1}
    mend = (
        f"{method.name} can't learn from a gloss. Add one, or use the contextual method."
        if method.needs_examples
        else "no gloss either. Add one or the other."
    )
    raise_together(
        [
            f"The sense “{sense.sense}” of {sense.word} has no example, and {mend}"
            for word in ambiguous.values()
            for sense, labels in zip(word.senses.values(), word.label_counts(), strict=True)
            if not (labels or sense.examples or (gloss_of(sense) and not method.needs_examples))
        ]
    )
    return ambiguous


def _entries(
    words: Mapping[str, Material], heads: Mapping[str, Weights], sharpness: float = 1.0
) -> dict[str, Entry]:
    return {
        key: Entry(tuple(word.senses.values()), word.label_counts(), heads.get(key, {}), sharpness)
        for key, word in words.items()
    }
