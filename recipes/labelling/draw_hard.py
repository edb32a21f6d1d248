"""Choose the uses that the present model has most to learn from."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ciyi.model import Model
from ciyi.progress import chunks
from ciyi.records import Word
from ciyi.tagging.candidates import split_candidates
from ciyi.text.batch import Batch, passages
from ciyi.text.line import Line, key_of
from recipes.labelling.store import FREE_WORD, Labels, Use
from recipes.sources import Sentence

_SENTENCES_A_USE = 5  # that are read
_SECOND_MODELS_SHARE = 0.12  # of those, as base is slow
_UNSURE = 0.72
_LONGEST_SENTENCE = 80


class _Hard(NamedTuple):
    use: Use
    sense: str = ""  # the model's, which no labeller sees


def hard_uses(labels: Labels, model: Model, second: Model, count: int, seed: int) -> list[Use]:
    """Uses where `model` is unsure or far from every sense, or where `second` disagrees."""
    sentences = _sample(labels, count * _SENTENCES_A_USE, seed)
    texts = [sentence.text for sentence in sentences]
    second_opinions = second.tag_many(texts[: int(len(texts) * _SECOND_MODELS_SHARE)])
    found = []
    for sentence, words in zip(sentences, model.tag_many(texts), strict=True):
        found += _hard_ones(sentence, words, next(second_opinions, None), model.odd_distance)
    return _spread(labels, found, count)


def split_meetings(labels: Labels, splits: frozenset[str], count: int, seed: int) -> list[Use]:
    """Places where the two parts of a separable word are near each other."""
    found = []
    for some in chunks(_sample(labels, len(labels.sentences), seed), 5000):
        sentence_of = {Line(sentence.text): sentence for sentence in some}
        batch = Batch([passage for line in sentence_of for passage in passages(line)])
        for claim in split_candidates(batch, splits):
            line, ranges, word = batch.mention(claim.ranges, claim.key)
            in_text = tuple(line.in_text(*one) for one in ranges)
            # Most meetings are far apart and by chance, so near ones have a quota of their own.
            is_near = word.startswith(line.folded[ranges[0][0]]) and ranges[1][0] - ranges[0][1] < 5
            found.append(_Hard(Use(sentence_of[line], in_text, word, "", "split"), str(is_near)))
    return _spread(labels, found, count)


def _sample(labels: Labels, count: int, seed: int) -> list[Sentence]:
    """In random order, with the small genres favoured."""
    pool = [
        s for s in labels.sentences.values() if not s.held_out and len(s.text) <= _LONGEST_SENTENCE
    ]
    sizes = Counter(sentence.genre for sentence in pool)
    keys = np.random.default_rng(seed).exponential([sizes[s.genre] ** 0.7 for s in pool])
    return [pool[row] for row in keys.argsort()[:count]]


def _hard_ones(
    sentence: Sentence, words: Sequence[Word], others: Sequence[Word] | None, far: float
) -> Iterator[_Hard]:
    ours, theirs = ({(w.start, w.end, w.sense): w for w in ws} for ws in (words, others or words))
    for place, word in (theirs | ours).items():
        reasons = {
            "disagree": place not in ours or place not in theirs,
            "unsure": word.confidence < _UNSURE,
            "far": word.distance > 1.3 * far,
        }
        if draw := next(filter(reasons.get, reasons), None):
            ranges = word.parts or ((word.start, word.end),)
            yield _Hard(Use(sentence, ranges, key_of(word.word), "", draw), word.sense)


def _spread(labels: Labels, found: Iterable[_Hard], count: int) -> list[Use]:
    """Unlabelled uses, so chosen that a sense's number grows as the root of those found."""
    taken = {use.key for use in labels.uses() if use.label != FREE_WORD}
    fresh = list({one.use.key: one for one in found if one.use.key not in taken}.values())
    totals, seen = Counter((use.word, sense) for use, sense in fresh), Counter()
    turns = []
    for use, sense in fresh:
        seen[use.word, sense] += 1
        turns.append(seen[use.word, sense] / totals[use.word, sense] ** 0.5)
    return [fresh[row].use for row in np.argsort(turns, kind="stable")[:count]]
