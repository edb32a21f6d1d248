"""Cross-validation, and the calibration that it makes possible."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ciyi.progress import Progress, chunks, silent
from ciyi.records import Array
from ciyi.tagging.method import EncodedWord, Method, softmax

FOLDS = 5

_NEVER_HELD_OUT = -1
_SHARPNESSES = np.geomspace(1 / 8, 8, 97)
_SHARPNESS_SPREAD = 0.35  # in logarithms: a handful of labels moves it little from 1


class HeldOut(NamedTuple):
    """Some of a word's uses, each scored by a head that never saw it."""

    uses: Array
    scores: Array
    answers: Array

    def right(self) -> Array:
        right: Array = self.answers[np.arange(len(self.uses)), self.scores.argmax(axis=1)]
        return right


def cross_validate(
    method: Method, words: Sequence[EncodedWord], progress: Progress = silent
) -> list[HeldOut]:
    folds = [_folds(word) for word in words]
    scores = [np.zeros(word.answers.shape) for word in words]
    for (fold,) in chunks(range(FOLDS), 1, "Cross-validating", progress):
        if not any(fold in word_folds for word_folds in folds):
            continue
        heads = method.fit([one.with_uses(f != fold) for one, f in zip(words, folds, strict=True)])
        for word, word_folds, head, word_scores in zip(words, folds, heads, scores, strict=True):
            if (held := word_folds == fold).any():
                word_scores[held] = method.score([(head, word.features[held])]).senses.reshape(
                    held.sum(), -1
                )
    held_out = []
    for word, word_folds, word_scores in zip(words, folds, scores, strict=True):
        uses = np.flatnonzero(word_folds != _NEVER_HELD_OUT)
        held_out.append(HeldOut(uses, word_scores[uses], word.answers[uses]))
    return held_out


def best_sharpness(words: Sequence[EncodedWord], held_out: Sequence[HeldOut]) -> float:
    """The factor on scores that best predicts held-out labelled sentences.

    A lexicon's examples are left out: they are written to be clear, and real text is not.
    """
    loss = np.log(_SHARPNESSES) ** 2 / (2 * _SHARPNESS_SPREAD**2)
    for word, held in zip(words, held_out, strict=True):
        real = word.labelled[held.uses]
        for index, sharpness in enumerate(_SHARPNESSES if real.any() else ()):
            chance = (softmax(sharpness * held.scores[real]) * held.answers[real]).sum(axis=1)
            loss[index] -= np.log(chance + 1e-3).sum()  # the floor forgives a wrong label
    return round(float(_SHARPNESSES[loss.argmin()]), 4)


def _folds(word: EncodedWord) -> Array:
    """Deal each sense's uses to the folds in turn. Copies of a sentence stay together, and a
    sense's only sentence is never held out."""
    by_sense: dict[int, dict[bytes, list[int]]] = {}
    for use, (row, answer) in enumerate(zip(word.features, word.answers, strict=True)):
        by_sense.setdefault(int(answer.argmax()), {}).setdefault(row.tobytes(), []).append(use)
    folds = np.full(len(word.answers), _NEVER_HELD_OUT)
    groups = (copies for uses in by_sense.values() if len(uses) > 1 for copies in uses.values())
    for turn, copies in enumerate(groups):
        folds[copies] = turn % FOLDS
    return folds
