"""Encode each word's data into the arrays that a method learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ciyi.methods.gloss import gloss_of
from ciyi.progress import Progress, chunks, silent
from ciyi.records import NOT_THE_WORD, Array, Sense
from ciyi.tagging.analysis import TARGETS_PER_BATCH
from ciyi.tagging.method import EncodedWord, Method, ReadsGlosses, features_of
from ciyi.training.words import WordData


def encode_words(
    method: Method, words: Sequence[WordData], progress: Progress = silent
) -> list[EncodedWord]:
    uses = [word.uses() for word in words]
    mentions = [mention for own in uses for _, mention in own]
    batches = chunks(mentions, TARGETS_PER_BATCH, "Encoding", progress)
    features = _split([features_of(method, batch) for batch in batches], [*map(len, uses)])
    glosses = _split([*_gloss_features(method, words, progress)], [len(w.senses) for w in words])
    encoded = []
    for word, own, rows, gloss_rows in zip(words, uses, features, glosses, strict=True):
        answers = [[name in use.senses for name in word.senses] for use, _ in own]
        encoded.append(
            EncodedWord(
                senses=tuple(word.senses.values()),
                features=rows,
                answers=np.array(answers, bool).reshape(len(own), len(word.senses)),
                labelled=np.arange(len(own)) >= len(own) - len(word.labelled),
                glosses=gloss_rows,
                in_family=word.in_family,
            )
        )
    return encoded


def _gloss_features(
    method: Method, words: Sequence[WordData], progress: Progress
) -> Iterator[Array]:
    if isinstance(method, ReadsGlosses):
        senses = [sense for word in words for sense in _with_a_contrast(word)]
        yield from map(
            method.gloss_features, chunks(senses, TARGETS_PER_BATCH, "Glosses", progress)
        )


def _with_a_contrast(word: WordData) -> list[Sense]:
    """A gloss only counts against another, so a bare `-` beside a lone gloss gets a stand-in.

    Until both senses have examples it is a vague one, which seldom takes the user's own uses.
    """
    senses = list(word.senses.values())
    if [sense.sense for sense in senses if not gloss_of(sense)] != [NOT_THE_WORD] or len(
        senses
    ) != 2:
        return senses
    is_taught = all(n or s.examples for s, n in zip(senses, word.label_counts(), strict=True))
    stand_in = f"{senses[0].word}，字面上的意思" if is_taught else "其他意思"
    return [sense if gloss_of(sense) else replace(sense, gloss=stand_in) for sense in senses]


def _split(batches: list[Array], sizes: list[int]) -> list[Array]:
    rows = np.concatenate(batches) if batches else np.zeros((sum(sizes), 0), np.float32)
    return np.split(rows, np.cumsum(sizes)[:-1]) if sizes else []
