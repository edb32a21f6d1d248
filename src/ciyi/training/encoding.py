"""Encode each word's data into the arrays that a method learns from."""

from collections.abc import Iterator, Sequence

import numpy as np

from ciyi.progress import Progress, chunks, silent
from ciyi.records import Array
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
            )
        )
    return encoded


def _gloss_features(
    method: Method, words: Sequence[WordData], progress: Progress
) -> Iterator[Array]:
    if isinstance(method, ReadsGlosses):
        senses = [sense for word in words for sense in word.senses.values()]
        yield from map(
            method.gloss_features, chunks(senses, TARGETS_PER_BATCH, "Glosses", progress)
        )


def _split(batches: list[Array], sizes: list[int]) -> list[Array]:
    rows = np.concatenate(batches) if batches else np.zeros((sum(sizes), 0), np.float32)
    return np.split(rows, np.cumsum(sizes)[:-1]) if sizes else []
