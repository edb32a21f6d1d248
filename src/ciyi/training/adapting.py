"""A user's senses, labels and readings, laid over a model."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ciyi.errors import CiyiError, raise_together
from ciyi.lexicon.corrections import digests
from ciyi.methods import heads
from ciyi.model import Model
from ciyi.progress import Progress, silent
from ciyi.records import NOT_THE_WORD, Dataset, Entry, Weights
from ciyi.training.families import with_families
from ciyi.training.fitting import entries_of, fit_heads, require_something
from ciyi.training.words import WordData, gather, readings_of

_LABELS_WORTH_OURS = 40  # at this many of the user's, what our real uses taught counts half


def adapt_model(model: Model, dataset: Dataset, progress: Progress = silent) -> Model:
    """`model` with the dataset's words refitted, and every other word as it was."""
    if dataset.instances and not any(instance.senses for instance in dataset.instances):
        raise CiyiError(
            f"No sentence is labelled, from {dataset.instances[0].place} on. "
            "Fill in a column named sense."
        )
    words, readings = gather(dataset, model.entries), readings_of(dataset)
    require_something(bool(words or readings))
    words = {key: word for key, word in words.items() if _is_news(word, model.entries.get(key))}
    defined = gather(Dataset(dataset.senses), {}).keys()
    _refuse_losses(model, words, defined)
    extended = {key for key, word in words.items() if _keeps_ours(model, key, word)}
    method, words = with_families(model.method, words, apart=extended)
    fitted = _with_what_was_learned(model, words, fit_heads(method, words, progress))
    changed = entries_of(words, fitted)
    for key, word in words.items():
        earlier = model.entries[key].corrections if key in model.entries else {}
        corrections = {digest: name for digest, name in earlier.items() if name in word.senses}
        for instance, mention in word.labelled:
            corrections |= dict.fromkeys(digests(mention), instance.senses[0])
        changed[key] = replace(changed[key], corrections=corrections)
    own = (key for key, word in words.items() if _has_new_senses(word, model.entries.get(key)))
    lexicon = model.lexicon.with_entries(changed, own, readings)
    return Model(method, lexicon, model.dictionary, model.built_in)


def _is_news(word: WordData, entry: Entry | None) -> bool:
    return not entry or bool(word.labelled) or tuple(word.senses.values()) != entry.senses


def _keeps_ours(model: Model, key: str, word: WordData) -> bool:
    is_ours = key in model.entries and key not in model.lexicon.own
    return is_ours and all(sense.sense in word.senses for sense in model.entries[key].senses)


def _has_new_senses(word: WordData, entry: Entry | None) -> bool:
    return not entry or bool(word.senses.keys() - {NOT_THE_WORD, *(s.sense for s in entry.senses)})


def _refuse_losses(model: Model, words: Mapping[str, WordData], defined: Collection[str]) -> None:
    problems = []
    for key in filter(model.entries.__contains__, words):
        if key not in defined and any(model.entries[key].label_counts):
            problems.append(
                f"The model learned {key} from labelled sentences, which it doesn't keep, so more "
                "can't be added. Train again on all the sentences together."
            )
        if key in model.ambiguous and len(words[key].senses) == 1:
            problems.append(
                f"The lexicon gives {key} one sense, which would replace the "
                f"{len(model.entries[key].senses)} that it has. To add yours to them, run `ciyi "
                f"senses {key} -o senses.csv`, and add its row there. To replace them all, add a "
                f"second row for {key} with the sense - (not this word), or another of your own."
            )
    raise_together(problems)


def _with_what_was_learned(
    model: Model, words: Mapping[str, WordData], fitted: dict[str, Weights]
) -> dict[str, Weights]:
    """A built-in head also learned from real uses, which don't ship. They are the difference
    between it and a head from its entry alone, and the senses that the user keeps keep that."""
    shipped = {
        key: model.entries[key]
        for key in fitted
        if key in model.ambiguous and key not in model.lexicon.own and not words[key].in_family
        if any(sense.sense in words[key].senses for sense in model.entries[key].senses)
    }
    entries = {key: WordData({s.sense: s for s in entry.senses}) for key, entry in shipped.items()}
    for key, plain in fit_heads(model.method, entries).items():
        names = list(entries[key].senses)
        rows = [names.index(name) if name in names else None for name in words[key].senses]
        weight = _LABELS_WORTH_OURS / (_LABELS_WORTH_OURS + len(words[key].labelled))
        fitted[key] = heads.shifted(fitted[key], rows, plain, shipped[key].head, weight)
    return fitted
