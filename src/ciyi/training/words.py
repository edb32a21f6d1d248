"""Sort a dataset by word, and match each label to one of its word's senses."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from ciyi import limits
from ciyi.errors import raise_together
from ciyi.formats.rows import sense_name
from ciyi.records import NOT_THE_WORD, Dataset, Entry, Instance, Sense
from ciyi.text.characters import is_han
from ciyi.text.line import Mention, key_of, mentions_of
from ciyi.text.pinyin import spelled, syllables_of
from ciyi.text.targets import locate

_SHARE_NOT_THE_WORD = 0.5


@dataclass
class WordData:
    """What is known of one word, before any of it is encoded."""

    senses: dict[str, Sense] = field(default_factory=dict)  # by name
    labelled: list[tuple[Instance, Mention]] = field(default_factory=list)
    in_family: bool = False

    def uses(self) -> list[tuple[Instance, Mention]]:
        """The lexicon's examples, and then the labelled sentences."""
        examples = [
            locate(example, sense.word).instance(
                senses=(sense.sense,),
                place=f"an example of {sense.word}",
            )
            for sense in self.senses.values()
            for example in sense.examples
        ]
        return [*zip(examples, mentions_of(examples), strict=True), *self.labelled]

    def label_counts(self) -> tuple[int, ...]:
        return tuple(sum(name in one.senses for one, _ in self.labelled) for name in self.senses)


def gather(dataset: Dataset, known: Mapping[str, Entry]) -> dict[str, WordData]:
    """Data by folded word. A word that the dataset labels but doesn't define keeps the
    senses that it has in `known`."""
    problems: list[str] = []
    words = _defined_words(dataset.senses, problems)
    defined = set(words)
    labelled = [instance for instance in dataset.instances if instance.senses]
    for instance, mention in zip(labelled, mentions_of(labelled), strict=True):
        if mention.key not in words and mention.key in known:
            words[mention.key] = WordData(
                {sense.sense: sense for sense in known[mention.key].senses}
            )
            defined.add(mention.key)
        data = words.setdefault(mention.key, WordData())
        word = next((sense.word for sense in data.senses.values()), instance.word)
        names = [sense_name(label, data.senses.values()) for label in instance.senses]
        for name in names:
            if name in data.senses:
                continue
            if mention.key in defined and name != NOT_THE_WORD:
                problems.append(
                    f"{instance.place}: {word} has no sense “{name}”. Use one of "
                    f"{', '.join(data.senses)}, or define the sense in a lexicon row."
                )
            else:  # a few uses marked `-` must not cost a listed word its other ones
                share = _SHARE_NOT_THE_WORD if _has_shares(data) else None
                data.senses[name] = Sense(word, name, share=share)
        data.labelled.append((replace(instance, senses=tuple(names)), mention))
    problems += [
        f"{key} has {len(data.senses)} senses, past the limit of {limits.SENSES_PER_WORD}. "
        "Check that the sense column holds senses, or merge some."
        for key, data in words.items()
        if len(data.senses) > limits.SENSES_PER_WORD
    ]
    raise_together(problems)
    return words


def readings_of(dataset: Dataset) -> dict[str, str]:
    """The dataset's readings by folded word, with tone marks."""
    readings = {key_of(word): syllables_of(pinyin) for word, pinyin in dataset.readings.items()}
    raise_together(
        [
            f"The pinyin of {key} has {len(syllables)} syllables. Give one for each Han "
            "character, with spaces between: chóng qìng, or chong2 qing4."
            for key, syllables in readings.items()
            if len(syllables) != len([*filter(is_han, key)])
        ]
    )
    return {key: spelled(syllables) for key, syllables in readings.items()}


def _has_shares(data: WordData) -> bool:
    return any(sense.share for sense in data.senses.values())


def _defined_words(senses: Iterable[Sense], problems: list[str]) -> dict[str, WordData]:
    words: dict[str, WordData] = {}
    for sense in senses:
        defined = words.setdefault(key_of(sense.word), WordData()).senses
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
