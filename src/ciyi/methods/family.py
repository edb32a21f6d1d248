"""Heads for a family: words with the same two senses, such as `company` and `-`.

Each head is the sum of the word's glosses' score, a part that the family shares and a part of
its own. One ridge regression on all their labels fits both parts.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ciyi.methods import context, heads
from ciyi.methods.gloss import Expectation
from ciyi.records import Array, Weights
from ciyi.tagging.method import EncodedWord

# docs/architecture.md says on which data these were chosen.
_SHARED_RIDGE, _OWN_RIDGE = 3.0, 0.3
_BIAS_FREEDOM = 0.1
_LOG_ODDS = 10.0  # for each unit of a regression on -1/2 and 1/2


class _Member(NamedTuple):
    """One word's regression. Its weights are for the features, and last for a constant."""

    signs: Array  # 1 for the sense whose name sorts last, and -1 for the other
    glosses: Array  # the weights that its glosses alone give
    usual: Array  # its uses' mean
    inputs: Array
    targets: Array

    @property
    def own_inputs(self) -> Array:
        constant = self.inputs[:, -1:]
        centred = self.inputs[:, :-1] - constant * self.usual
        return np.hstack([centred, constant * _BIAS_FREEDOM**0.5], dtype=np.float64)


def fit(
    words: Sequence[EncodedWord], expectations: Sequence[Expectation], scales: heads.Scales
) -> list[Weights]:
    members = [*map(_member, words, expectations)]
    rows = np.concatenate([*map(_left_to_share, members)])
    solution = heads.ridge(rows[:, :-1], rows[:, -1], _SHARED_RIDGE)
    shared, gloss_weight = solution[:-1], 1 + solution[-1]
    width = expectations[0].offsets.shape[1]
    fitted = []
    for word, expected, member in zip(words, expectations, members, strict=True):
        weights = shared + gloss_weight * member.glosses
        errors = member.targets - member.inputs @ weights
        own = heads.ridge(member.own_inputs, errors, _OWN_RIDGE)
        at_usual = weights[:-1] @ member.usual + weights[-1] + own[-1] * _BIAS_FREEDOM**0.5
        factors = _LOG_ODDS / 2 * member.signs
        slopes = np.outer(factors, weights[:-1] + own[:-1])
        head = heads.quantised("weights", slopes[:, :width])
        bias = factors * at_usual - heads.restored(head, "weights") @ member.usual[:width]
        bias += scales.prior * np.log(heads.prior(word.senses))
        head |= heads.quantised("centres", _centres(word, expected))
        head |= context.head_part(slopes[:, width:], member.usual[width:])
        fitted.append(head | {"bias": bias.astype(np.float32)})
    return fitted


def _member(word: EncodedWord, expected: Expectation) -> _Member:
    first, second = (sense.sense for sense in word.senses)
    signs = np.array([1, -1] if first > second else [-1, 1])
    count, width = word.features.shape
    glosses = np.zeros(width + 1)
    if expected.centre is not None:
        slope = signs @ expected.offsets / 2
        glosses[: len(slope)], glosses[-1] = slope, -slope @ expected.centre
    columns = [word.features, np.ones(count), word.answers @ signs / 2]
    rows: Any = np.column_stack(columns).astype(np.float32)
    if count > width + 2:  # fewer rows that pose the same problem, so that time stays linear
        rows = np.linalg.qr(rows, mode="r")
    usual = word.features.sum(axis=0) / max(count, 1)
    return _Member(signs, glosses, usual, rows[:, :-1], rows[:, -1])


def _left_to_share(member: _Member) -> Array:
    """Inputs, the glosses' score and its error, discounted by what its own part can explain."""
    own, glossed = member.own_inputs, member.inputs @ member.glosses
    root = np.linalg.cholesky(own @ own.T / _OWN_RIDGE + np.eye(len(own)))
    rows = np.column_stack([member.inputs, glossed, member.targets - glossed])
    return np.linalg.solve(root, rows).astype(np.float32)


def _centres(word: EncodedWord, expected: Expectation) -> Array:
    if expected.centre is None and not len(word.features):
        return expected.offsets
    narrowed = replace(word, features=word.features[:, : expected.offsets.shape[1]])
    return heads.place(narrowed, expected).senses
