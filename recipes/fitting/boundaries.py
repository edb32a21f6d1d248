"""What the labels say of gaps and names, as a table with a row for each character."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ciyi.lexicon.builtin import BuiltInText
from ciyi.lexicon.dictionary import default_dictionary
from ciyi.methods.contextual import Contextual
from ciyi.progress import chunks
from ciyi.records import Array
from ciyi.tagging.candidates import listed_spans
from ciyi.tagging.clues import clues, gap_buckets
from ciyi.tagging.method import sigmoid, softmax
from ciyi.tagging.senses import is_brand, is_name
from ciyi.tagging.tokens import NAME_KINDS
from ciyi.tagging.vectors import character_vectors
from ciyi.text import segmenter
from ciyi.text.batch import batch_around, ranges_of
from ciyi.text.line import Line, Mention
from recipes.fitting.data import EXAMPLE, MENTIONS_AT_ONCE, Data, Marked, validates
from recipes.labelling.store import FREE_WORD, IN_A_NAME, NOT_THE_WORD, Cut

# The kinds that a character may be of, as bits: no name, and then the `NAME_KINDS`.
NO_NAME, _ANY_NAME, _BRAND = 0b00001, 0b11110, 0b11000
_BIT_OF = {kind: 2 << n for n, kind in enumerate(NAME_KINDS)} | {"other": 0b10000}
_USE_WEIGHT, _HIDDEN_WEIGHT, _EXAMPLE_WEIGHT = 2.0, 1.0, 0.5  # against a gap of a whole sentence
_EXAMPLES_A_SENSE = 2
_MOST_TAUGHT, _TAUGHT_WEIGHT, _TEACHER_IS_SURE = 60_000, 0.3, 0.75


class Stretch(NamedTuple):
    """What is known of a mention's characters."""

    mention: Mention
    gaps: Sequence[float]  # the chance of a boundary before each, and after the last; -1 unknown
    kinds: Sequence[int]  # the bits of each; 0 if unknown
    weight: float = 1.0
    is_no_word: bool = False  # some gap, we don't know which, keeps it from being a word


class Table(NamedTuple):
    """Each stretch's characters, with one more on either side."""

    vectors: Array
    clues: Array
    buckets: Array
    gaps: Array
    kinds: Array
    weights: Array
    firsts: Array  # the row at which each stretch begins, and the number of rows


def stretches(data: Data) -> list[Stretch]:
    whole = [one for one in data.marked if len(one.mention.ranges) == 1]
    # Labellers differ on whether a phrase is fixed, so there the lexicon's marks decide.
    opened = {_phrase_around(one.mention) for one in whole if one.draw == EXAMPLE} - {None}
    # A use's labeller saw the word's entry and a sentence's didn't, so the use's label decides.
    joined = {
        (one.mention.line, gap)
        for one in whole
        if one.is_real and data.sense_of(one)
        for gap in range(one.mention.start + 1, one.mention.end)
    }
    found = [one for cut in data.labels.cuts() if (one := _of_cut(data, cut, joined))]
    seen: dict[tuple[str, str], int] = {}
    for one in whole:
        if one.draw != EXAMPLE:
            is_opened = one.label == NOT_THE_WORD and _phrase_around(one.mention) in opened
            found.append(
                _of_use(data, one._replace(label=FREE_WORD) if is_opened else one, _USE_WEIGHT)
            )
        elif not _is_jiebas(one.mention):
            found.append(_of_use(data, one, _HIDDEN_WEIGHT))
        else:
            count = seen[one.mention.key, one.label] = seen.get((one.mention.key, one.label), 0) + 1
            if count <= _EXAMPLES_A_SENSE or is_name(data.sense_of(one)):
                found.append(_of_use(data, one, _EXAMPLE_WEIGHT))
    return found


def taught(data: Data, teacher: Contextual, text: BuiltInText) -> Iterator[Stretch]:
    """What a better encoder's finder makes of whole windows, where the labels have one word."""
    around = {
        (line, window): Mention(line, ((window.first, window.last),), "")
        for marked in data.marked
        if marked.draw != EXAMPLE and not validates(line := marked.mention.line)
        for window in marked.mention.windows
    }
    mentions = list(around.values())
    random.Random(0).shuffle(mentions)
    for batch, places in map(batch_around, chunks(mentions[:_MOST_TAUGHT], MENTIONS_AT_ONCE)):
        listed = listed_spans(batch, text, default_dictionary())
        gaps, names = teacher.finder.read(batch, listed, character_vectors(teacher.encoder, batch))
        chances, kinds = sigmoid(gaps), softmax(np.pad(names, ((0, 0), (1, 0))))
        is_sure = [kinds.max(axis=1) > _TEACHER_IS_SURE, kinds[:, 0] < 1 - _TEACHER_IS_SURE]
        bits = np.select(is_sure, [1 << kinds.argmax(axis=1), _ANY_NAME])
        for ((start, end),) in places:
            inside = [-1, *chances[start + 1 : end].tolist(), -1]
            yield Stretch(
                batch.mention(((start, end),), ""), inside, bits[start:end].tolist(), _TAUGHT_WEIGHT
            )


def table_of(method: Contextual, text: BuiltInText, found: Sequence[Stretch]) -> Table:
    features = map(np.concatenate, zip(*_features(method, text, found), strict=True))
    sizes = [len(one.kinds) + 2 for one in found]
    return Table(
        *features,
        gaps=np.array([gap for one in found for gap in (-1, *one.gaps)], np.float32),
        kinds=np.array([kind for one in found for kind in (0, *one.kinds, 0)]),
        weights=np.repeat([one.weight for one in found], sizes).astype(np.float32),
        firsts=np.cumsum([0, *sizes]),
    )


def _features(
    method: Contextual, text: BuiltInText, found: Sequence[Stretch]
) -> Iterator[tuple[Array, ...]]:
    for some in chunks(found, MENTIONS_AT_ONCE):
        batch, places = batch_around([one.mention for one in some])
        starts, ends = np.array(places)[:, 0].T
        rows = ranges_of(starts - 1, ends + 1)
        yield (
            character_vectors(method.encoder, batch)[rows].astype(np.float16),
            clues(batch, listed_spans(batch, text, default_dictionary()))[rows],
            gap_buckets(batch.codes)[rows],
        )


def _of_cut(data: Data, cut: Cut, joined: set[tuple[Line, int]]) -> Stretch | None:
    line, ends = data.line(cut.sentence.text), list(accumulate(cut.lengths, initial=cut.start))
    if line.places is not None:
        return None
    mention = line.mention(((cut.start, ends[-1]),))
    kinds = [0 if cut.names is None else NO_NAME] * len(mention.key)
    for start, end, kind in cut.names or ():
        kinds[start - cut.start : end - cut.start] = [_BIT_OF[kind]] * (end - start)
    inside = range(cut.start + 1, ends[-1])
    gaps = [-1, *(int(gap in ends and (line, gap) not in joined) for gap in inside), -1]
    return Stretch(mention, gaps, kinds, 0.5 if cut.names is None else 1.0)


def _of_use(data: Data, marked: Marked, weight: float) -> Stretch:
    mention, label, _ = marked
    length = mention.end - mention.start
    as_a_word, unknown = [1, *[0] * (length - 1), 1], [-1] * (length + 1)
    if label == NOT_THE_WORD:
        return Stretch(mention, unknown, [0] * length, weight, is_no_word=True)
    if label == IN_A_NAME:
        return Stretch(mention, unknown, [_ANY_NAME] * length, weight / 2)
    if label.startswith(IN_A_NAME):  # a whole name, with its kind
        return Stretch(mention, as_a_word, [_BIT_OF[label[1:]]] * length, weight)
    sense = data.sense_of(marked)
    if sense and sense.pos == "PROPN":  # it may be part of a longer name
        bits = _BRAND if is_brand(sense) else _ANY_NAME
        return Stretch(mention, [-1, *as_a_word[1:-1], -1], [bits] * length, weight)
    is_plain = not is_name(sense) if sense else not marked.is_real
    return Stretch(mention, as_a_word, [NO_NAME * is_plain] * length, weight)


def _token_around(mention: Mention) -> tuple[str, int, int]:
    """jieba's tokens that the mention touches, and where it lies in them."""
    start = max(mention.start - 8, 0)
    text, first, last = (
        mention.line.folded[start : mention.end + 8],
        mention.start - start,
        mention.end - start,
    )
    touched = [
        token for token in segmenter.tokens(text) if token.start < last and token.end > first
    ]
    return (
        text[touched[0].start : touched[-1].end],
        first - touched[0].start,
        last - touched[0].start,
    )


def _is_jiebas(mention: Mention) -> bool:
    return len(_token_around(mention)[0]) == mention.end - mention.start


def _phrase_around(mention: Mention) -> tuple[str, int, int] | None:
    """A mention of several characters, within the longer jieba word that holds it, if any does."""
    phrase, start, end = around = _token_around(mention)
    return around if 1 < end - start < len(phrase) and segmenter.in_dictionary(phrase) else None
