"""A word's linear head: its glosses' scores, corrected by ridge regression on its examples.

With no examples the glosses decide, and with many the examples do. Features are scaled so that
a sense's uses lie at a mean squared distance of 1 from their centre.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ciyi.methods.gloss import Expectation
from ciyi.methods.interface import Lesson
from ciyi.records import Array, Sense, Weights

# docs/architecture.md says on which data these were chosen.
_RIDGE = 3.0
_BIAS_FREEDOM = 0.1
_GLOSS_CENTRE_WEIGHT = 2.0  # against up to 1 for each sense with examples
_SCALE_OF_GLOSSES, _SCALE_OF_EXAMPLES = 4.5, 6.4  # from regression on 0 and 1 to log-odds
_PRIOR_WEIGHT = 0.5  # a share is an estimate, and of other text than the user's


class Placement(NamedTuple):
    """Where a word's senses lie, by its examples and its glosses together."""

    centre: Array
    senses: Array
    trust: Array  # from 0 to 1, as a sense's examples grow in number


def place(lesson: Lesson, expected: Expectation) -> Placement:
    counts = lesson.answers.sum(axis=0)
    means = lesson.answers.T @ _features(lesson, expected) / np.maximum(counts, 1)[:, None]
    trust = counts / (counts + 1)
    total, weight = trust @ (means - expected.offsets), trust.sum()
    if expected.centre is not None:
        total, weight = (
            total + _GLOSS_CENTRE_WEIGHT * expected.centre,
            weight + _GLOSS_CENTRE_WEIGHT,
        )
    centre = total / weight
    return Placement(centre, np.where(counts[:, None] > 0, means, centre + expected.offsets), trust)


def fit(lesson: Lesson, expected: Expectation) -> Weights:
    centre, centres, trust = place(lesson, expected)
    weights = expected.offsets.astype(np.float64)
    bias = -np.vecdot(weights, weights) / 2

    # While a sense has no example, a free bias would learn that it never occurs.
    constant = np.sqrt(_BIAS_FREEDOM) * trust.all()
    features = _features(lesson, expected) - centre
    errors = lesson.answers - features @ weights.T - bias
    errors -= errors.mean(axis=1, keepdims=True)
    inputs = np.hstack([features, np.full((len(features), 1), constant)])
    emphasis = _emphasis(lesson.answers)
    correction = ridge(inputs * emphasis, errors * emphasis, _RIDGE)

    scale = _SCALE_OF_GLOSSES + (_SCALE_OF_EXAMPLES - _SCALE_OF_GLOSSES) * trust.mean()
    head = _quantised("weights", scale * (weights + correction[:-1].T))
    bias = scale * (bias + constant * correction[-1])
    bias += _PRIOR_WEIGHT * np.log(_prior(lesson.senses))
    bias -= _restored(head, "weights") @ centre
    return head | _quantised("centres", centres) | {"bias": bias.astype(np.float32)}


def score(head: Weights, features: Array) -> Array:
    # A dot product for each pair, as a matrix product would round differently in each batch.
    scores: Array = np.vecdot(features[:, None], _restored(head, "weights")) + head["bias"]
    return scores


def distance(head: Weights, features: Array) -> Array:
    """The squared distance from each row to the nearest sense's centre."""
    gaps = features[:, None] - _restored(head, "centres")
    distances: Array = np.vecdot(gaps, gaps).min(axis=1)
    return distances


def ridge(inputs: Array, targets: Array, penalty: float) -> Array:
    """Solved over rows or over columns, whichever are fewer, so that time stays linear."""
    rows, columns = inputs.shape
    if rows < columns:
        return inputs.T @ np.linalg.solve(inputs @ inputs.T + penalty * np.eye(rows), targets)
    return np.linalg.solve(inputs.T @ inputs + penalty * np.eye(columns), inputs.T @ targets)


def _features(lesson: Lesson, expected: Expectation) -> Array:
    """With no uses at all, a lesson's features have no width either."""
    return lesson.features.reshape(-1, expected.offsets.shape[1]).astype(np.float64)


def _emphasis(answers: Array) -> Array:
    """A factor for each row, by which a rare sense's uses count for more: halfway to balance."""
    rarity = answers @ np.maximum(answers.sum(axis=0), 1) ** -0.5 / answers.sum(axis=1)
    factors: Array = np.sqrt(rarity * len(rarity) / max(rarity.sum(), 1e-9))[:, None]
    return factors


def _prior(senses: Sequence[Sense]) -> Array:
    """Each sense's share. Those without one divide the rest, or else count as average."""
    given = [sense.share for sense in senses if sense.share is not None]
    if not sum(given):
        return np.ones(len(senses))
    rest = (1 if max(given) < 1 else 100) - sum(given)  # a spreadsheet stores 90% as 0.9
    lacking = max(len(senses) - len(given), 1)
    default = rest / lacking if rest > sum(given) / 1000 else sum(given) / len(given)
    shares = np.array([default if sense.share is None else sense.share for sense in senses])
    prior: Array = np.maximum(shares / shares.sum(), 1e-4)
    return prior


def _quantised(name: str, matrix: Array) -> Weights:
    steps = np.maximum(np.abs(matrix).max(axis=1, keepdims=True) / 127, 1e-12)
    return {
        name: np.round(matrix / steps).astype(np.int8),
        f"{name}_steps": steps.astype(np.float32),
    }


def _restored(head: Weights, name: str) -> Array:
    matrix: Array = head[name] * head[f"{name}_steps"]
    return matrix
