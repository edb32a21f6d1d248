"""All that the steps learn from: the lexicon's examples, and the labels, as mentions."""

import csv
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ciyi.methods.contextual import Contextual
from ciyi.progress import chunks
from ciyi.records import Array, Sense
from ciyi.tagging.vectors import character_vectors, mean_vectors
from ciyi.text.batch import batch_around
from ciyi.text.line import Line, Mention, key_of
from ciyi.text.targets import locate
from recipes.labelling.store import Labels
from recipes.sources import load_sentences
from recipes.wordlist.files import read_lexicon

EXAMPLE, WRITTEN, RANDOM = "example", "written", "random"
MENTIONS_AT_ONCE = 1000

_ONE_VALIDATES_IN = 12


class Inputs(NamedTuple):
    sentences: Path  # the output of the step that extracts them
    lexicon: Path
    labels: Path


class Marked(NamedTuple):
    mention: Mention
    label: str  # a sense's slug, or one of the signs in labels/README.md
    draw: str  # how it was come by: an example, written for training, or a real use's draw

    @property
    def is_real(self) -> bool:
        return self.draw not in (EXAMPLE, WRITTEN)


class Data:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        words = read_lexicon([inputs.lexicon])
        self.senses = {key_of(word): senses for word, senses in words.items()}
        self.line = lru_cache(maxsize=None)(Line)

    @cached_property
    def labels(self) -> Labels:
        return Labels(load_sentences(self._inputs.sentences / "sentences.tsv"), self._inputs.labels)

    @cached_property
    def marked(self) -> list[Marked]:
        return [*self._examples(), *self._written(), *self._real_uses()]

    @cached_property
    def with_senses(self) -> list[Marked]:
        """Those that are labelled with a sense."""
        return [one for one in self.marked if self.sense_of(one)]

    def sense_of(self, marked: Marked) -> Sense | None:
        senses = self.senses.get(marked.mention.key, ())
        return next((sense for sense in senses if sense.sense == marked.label), None)

    def _examples(self) -> Iterator[Marked]:
        for sense in (sense for senses in self.senses.values() for sense in senses):
            for example in sense.examples:
                yield Marked(self._mention(example, sense.word), sense.sense, EXAMPLE)

    def _written(self) -> Iterator[Marked]:
        for row in read_written(sorted(self._inputs.labels.glob("written/*.tsv"))):
            yield Marked(self._mention(row["text"], row["word"]), row["label"], WRITTEN)

    def _real_uses(self) -> Iterator[Marked]:
        for use in self.labels.uses():
            mention = self.line(use.sentence.text).mention(use.ranges)
            yield Marked(mention._replace(key=key_of(use.word)), use.label, use.draw)

    def _mention(self, marked_text: str, word: str) -> Mention:
        target = locate(marked_text, word)
        return self.line(target.text).mention(target.ranges)._replace(key=key_of(word))


@lru_cache(maxsize=1)
def load_data(inputs: Inputs) -> Data:
    return Data(inputs)


def read_written(paths: Sequence[Path]) -> Iterator[dict[str, str]]:
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def validates(line: Line) -> bool:
    """Whether a sentence is kept out of a fit, to choose its settings."""
    return zlib.crc32(line.folded.encode()) % _ONE_VALIDATES_IN == 0


def vectors_of(method: Contextual, mentions: Sequence[Mention]) -> Array:
    rows = []
    for batch, places in map(batch_around, chunks(mentions, MENTIONS_AT_ONCE)):
        rows.append(
            mean_vectors(character_vectors(method.encoder, batch), places).astype(np.float16)
        )
    return np.concatenate(rows)
