"""Choose whole sentences to be cut into words."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import accumulate, islice

import numpy as np
import rjieba

from ciyi.model import Model
from ciyi.progress import chunks
from ciyi.tagging.candidates import listed_spans
from ciyi.tagging.method import sigmoid
from ciyi.text.batch import Batch, Passage
from ciyi.text.line import Line
from recipes.labelling.store import Labels, Use
from recipes.sources import Sentence, cedict
from recipes.sources.script import HAN, simplified

_LENGTHS = range(12, 46)
_SHARE_WITH_A_SPLIT = 0.15
_SHARE_WITH_A_NAME = 0.3
_READ_FOR_EACH = 4  # sentence that is chosen for its doubts
_MOST_OF_ONE_SPLIT_VERB = 6
_NAME_TAGS = ("nr", "ns", "nt")
_INSERTED = re.compile("了|过|着|个|完|不了|什么|一[个次下场顿]|[我你他她]们?的")
_NO_OBJECTS = frozenset("了过着个完的得不来去上下到起出开好在是有为一么")


def sentences_to_cut(labels: Labels, count: int, seed: int) -> list[Sentence]:
    """As many from each genre, with more names and split verbs than chance would give."""
    generator = random.Random(seed)
    done = {cut.sentence.id for cut in labels.cuts()}
    genres: dict[str, list[Sentence]] = {}
    for sentence in labels.sentences.values():
        if not sentence.held_out and sentence.id not in done and _suits(sentence.text):
            genres.setdefault(sentence.genre, []).append(sentence)
    chosen: list[Sentence] = []
    verbs: Counter[str] = Counter()
    for number, pool in enumerate(genres.values()):
        generator.shuffle(pool)
        quota = (count + number) // len(genres)
        plain = pool[:quota]
        rest = pool[quota:]
        split = dict.fromkeys(islice(_with_splits(rest, verbs), int(quota * _SHARE_WITH_A_SPLIT)))
        named = (s for s in rest if s not in split and _has_a_name(s.text))
        chosen += [*split, *islice(named, int(quota * _SHARE_WITH_A_NAME)), *plain][:quota]
    generator.shuffle(chosen)
    return chosen


def doubtful_sentences(labels: Labels, model: Model, count: int, seed: int) -> list[Sentence]:
    """From a larger draw, those whose gaps the model's finder is least sure of, for each genre."""
    genres: dict[str, list[tuple[float, Sentence]]] = {}
    for some in chunks(sentences_to_cut(labels, count * _READ_FOR_EACH, seed), 500):
        lines = [Line(sentence.text) for sentence in some]
        batch = Batch([Passage(line, line.windows) for line in lines])
        listed = listed_spans(batch, model.built_in, model.dictionary)
        gaps, _ = model.method.finder.read(batch, listed, model.method.encode(batch).vectors)
        doubts = sigmoid(-abs(gaps)) * batch.is_kind("h") * np.roll(batch.is_kind("h"), 1)
        for sentence, doubt in zip(some, np.add.reduceat(doubts, batch.offsets[:-1]), strict=True):
            genres.setdefault(sentence.genre, []).append(
                (-doubt / len(sentence.text) ** 0.7, sentence)
            )
    return [one for own in genres.values() for _, one in sorted(own)[: len(own) // _READ_FOR_EACH]]


def parted_words(labels: Labels, words: Collection[str]) -> list[Use]:
    """Where a sentence's labeller, who saw no lexicon, has cut one of its words in pieces."""
    done, found = {use.key for use in labels.uses()}, []
    for cut in labels.cuts():
        text, ends = simplified(cut.sentence.text), list(accumulate(cut.lengths, initial=cut.start))
        for start, end in (*zip(ends, ends[2:], strict=False), *zip(ends, ends[3:], strict=False)):
            if text[start:end] in words:
                found.append(Use(cut.sentence, ((start, end),), text[start:end], "", "parted"))
    return [use for use in found if use.key not in done]


def _suits(text: str) -> bool:
    return len(text) in _LENGTHS and "~" not in text and len(HAN.findall(text)) > 0.6 * len(text)


def _has_a_name(text: str) -> bool:
    return any(tag.startswith(_NAME_TAGS) for _, tag in rjieba.tag(simplified(text)))


def _with_splits(sentences: list[Sentence], verbs: Counter[str]) -> Iterator[Sentence]:
    for sentence in sentences:
        verb = next(_split_verbs(simplified(sentence.text)), "")
        if verb and verbs[verb] < _MOST_OF_ONE_SPLIT_VERB:
            verbs[verb] += 1
            yield sentence


def _split_verbs(text: str) -> Iterator[str]:
    """Verbs of the dictionary whose first character and remainder have a usual insert between."""
    for insert in _INSERTED.finditer(text, 1):
        verb = text[insert.start() - 1]
        after = re.split(r"\W", text[insert.end() :])[0]
        for rest in rjieba.cut(after, False)[:3]:
            entries = cedict.entries().get(verb + rest, ())
            is_verb = any(meanings.startswith("to ") for _, meanings in entries)
            if is_verb and not {verb, rest} & _NO_OBJECTS and verb != rest:
                yield verb + rest
