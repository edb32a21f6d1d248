"""Sort a dataset by word, and match each label to one of its word's senses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ciyi import limits
from ciyi.errors import raise_together
from ciyi.formats.rows import sense_name
from ciyi.model import spans_of
from ciyi.records import NOT_THE_WORD, Dataset, Entry, Instance, Sense
from ciyi.text.folding import fold
from ciyi.text.line import Span
from ciyi.text.targets import locate


@dataclass
class Material:
    """What is known of one word, before any of it is encoded."""

    senses: dict[str, Sense] = field(default_factory=dict)  # by name
    labelled: list[tuple[Instance, Span]] = field(default_factory=list)

    def uses(self) -> list[tuple[Instance, Span]]:
        """The lexicon's examples, and then the labelled sentences."""
        examples = [
            locate(example, sense.word).instance(
                senses=(sense.sense,),
                place=f"an example of {sense.word}",
            )
            for sense in self.senses.values()
            for example in sense.examples
        ]
        return [*zip(examples, spans_of(examples), strict=True), *self.labelled]

    def label_counts(self) -> tuple[int, ...]:
        return tuple(sum(name in one.senses for one, _ in self.labelled) for name in self.senses)


def gather(dataset: Dataset, known: Mapping[str, Entry]) -> dict[str, Material]:
    """Material by folded word. A word that the dataset labels but doesn't define keeps the
    senses that it has in `known`."""
    problems: list[str] = []
    words = _defined_words(dataset.senses, problems)
    defined = set(words)
    labelled = [instance for instance in dataset.instances if instance.senses]
    for instance, span in zip(labelled, spans_of(labelled), strict=True):
        if span.key not in words and span.key in known:
            words[span.key] = Material({sense.sense: sense for sense in known[span.key].senses})
            defined.add(span.key)
        material = words.setdefault(span.key, Material())
        word = next((sense.word for sense in material.senses.values()), instance.word)
        names = [sense_name(label, material.senses.values()) for label in instance.senses]
        for name in names:
            if name in material.senses:
                continue
            if span.key in defined and name != NOT_THE_WORD:
                problems.append(
                    f"{instance.place}: {word} has no sense “{name}”. Use one of "
                    f"{', '.join(material.senses)}, or define the sense in a lexicon row."
                )
            else:
                material.senses[name] = Sense(word, name)
        material.labelled.append((replace(instance, senses=tuple(names)), span))
    problems += [
        f"{key} has {len(material.senses)} senses, past the limit of {limits.SENSES_PER_WORD}. "
        "Check that the sense column holds senses, or merge some."
        for key, material in words.items()
        if len(material.senses) > limits.SENSES_PER_WORD
    ]
    raise_together(problems)
    return words


def _defined_words(senses: Iterable[Sense], problems: list[str]) -> dict[str, Material]:
    words: dict[str, Material] = {}
    for sense in senses:
        defined = words.setdefault(fold(sense.word), Material()).senses
        earlier = defined.setdefault(sense.sense, sense)
        if sense.gloss and earlier.gloss and sense.gloss != earlier.gloss:
            problems.append(
                f"{sense.word} has the sense “{sense.sense}” twice, as “{earlier.gloss}” and "
                f"“{sense.gloss}”. Give the two different names, or one gloss."
            )
        # Some glossaries repeat a sense's row for each example.
        examples = tuple(dict.fromkeys(earlier.examples + sense.examples))
        defined[sense.sense] = replace(
            earlier, gloss=earlier.gloss or sense.gloss, examples=examples
        )
    return words
