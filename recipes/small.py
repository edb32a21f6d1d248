"""A sample of the inputs, on which the whole build takes about a minute. It tests the build."""

import random
import shutil
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from recipes.fitting.data import RANDOM, Inputs
from recipes.labelling.store import Labels
from recipes.sources import load_sentences, save_sentences
from recipes.wordlist.files import read_lexicon, write_words

TOKENS = 12_000  # for distilling

_LABELLED_WORDS, _SPLIT_WORDS, _MOST_SENSES = 180, 20, 3
_EXAMPLES_A_SENSE, _SENTENCES_OF_A_KIND = 2, 200


def sample_inputs(output: Path, inputs: Inputs) -> None:
    small = sampled(output)
    for folder in small:
        folder.mkdir(exist_ok=True)
    labels = Labels(load_sentences(inputs.sentences / "sentences.tsv"), inputs.labels)
    lexicon = read_lexicon([inputs.lexicon])
    few = {word: senses for word, senses in lexicon.items() if len(senses) <= _MOST_SENSES}
    drawn = [use for use in labels.uses() if use.draw == RANDOM and use.word in few]
    words = {word for word, _ in Counter(use.word for use in drawn).most_common(_LABELLED_WORDS)}
    words.update([w for w in few if any(sense.splits for sense in few[w])][:_SPLIT_WORDS])

    # A word's split examples sort first, or the judge of split words might get none.
    def shortened(examples: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(examples, key=lambda one: -one.count("【"))[:_EXAMPLES_A_SENSE])

    entries = ([replace(s, examples=shortened(s.examples)) for s in few[word]] for word in words)
    write_words(small.lexicon / "a.tsv", entries)
    for path in inputs.lexicon.glob("*.txt"):
        shutil.copyfile(path, small.lexicon / path.name)

    whole = [cut for cut in labels.cuts() if cut.names is not None]
    kinds = [use for use in drawn if use.word in words], whole, labels.readings()
    chosen = {
        one.sentence.id
        for kind in kinds
        for one in random.Random(0).sample(kind, min(len(kind), _SENTENCES_OF_A_KIND))
    }
    save_sentences(map(labels.sentences.get, sorted(chosen)), small.sentences / "sentences.tsv")
    for path in inputs.labels.glob("*/*.tsv"):
        column, kept = ("word", words) if path.parent.name == "written" else ("sentence", chosen)
        _copy_rows(path, small.labels / path.relative_to(inputs.labels), column, kept.__contains__)


def sampled(output: Path) -> Inputs:
    return Inputs(*(output / name for name in Inputs._fields))


def _copy_rows(source: Path, target: Path, column: str, is_kept: Callable[[str], bool]) -> None:
    header, *rows = source.read_text(encoding="utf-8").removesuffix("\n").split("\n")
    at = header.split("\t").index(column)
    kept = [row for row in rows if is_kept(row.split("\t")[at])]
    target.parent.mkdir(exist_ok=True)
    target.write_text("\n".join([header, *kept, ""]), encoding="utf-8")
