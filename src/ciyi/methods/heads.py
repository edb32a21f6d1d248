"""A word's linear head: its glosses' scores, corrected by ridge regression on its examples.

With no examples the glosses decide, and with many the examples do. Features are scaled so that
a sense's uses lie at a mean squared distance of 1 from their centre.
"""

import numpy as np

from ciyi.methods.gloss import Expectation
from ciyi.methods.interface import Lesson
from ciyi.records import Array, Weights

# Chosen on held-out words of the built-in lexicon, and on SemEval's and SUDA's training files.
_RIDGE = 1.5
_GLOSS_CENTRE_WEIGHT = 1.5  # against up to 1 for each sense with examples
_BIAS_FREEDOM = 0.1
SCORE_SCALE = 9.0  # from regression on 0 and 1 to log-odds, on running text
_LABELS_OF_DOUBT = 5  # added to each sense's count, so that a few labels make no prior


def fit(lesson: Lesson, expected: Expectation) -> Weights:
    answers = lesson.answers.astype(np.float64)
    features = lesson.features.reshape(len(answers), expected.offsets.shape[1]).astype(np.float64)
    counts = answers.sum(axis=0)
    means = answers.T @ features / np.maximum(counts, 1)[:, None]
    centre = word_centre(means, counts, expected)
    weights = expected.offsets.astype(np.float64)
    bias = expected.leanings - (weights**2).sum(axis=1) / 2

    # While a sense has no example, a free bias would learn that it never occurs.
    constant = np.sqrt(_BIAS_FREEDOM) * counts.all()
    inputs = np.hstack([features - centre, np.full((len(features), 1), constant)])
    errors = answers - inputs[:, :-1] @ weights.T - bias
    correction = ridge(inputs, errors - errors.mean(axis=1, keepdims=True), _RIDGE)
    weights = SCORE_SCALE * (weights + correction[:-1].T)
    bias = SCORE_SCALE * (bias + constant * correction[-1]) + np.log(_prior(lesson))

    centres = np.where(counts[:, None] > 0, means, centre + expected.offsets)
    head = _quantised("weights", weights) | _quantised("centres", centres)
    return head | {"bias": (bias - _restored(head, "weights") @ centre).astype(np.float32)}


def score(head: Weights, features: Array) -> Array:
    # A dot product for each pair, as a matrix product would round differently in each batch.
    scores: Array = np.vecdot(features[:, None], _restored(head, "weights")) + head["bias"]
    return scores


def distance(head: Weights, features: Array) -> Array:
    """The squared distance from each row to the nearest sense's centre."""
    gaps = features[:, None] - _restored(head, "centres")
    distances: Array = np.vecdot(gaps, gaps).min(axis=1)
    return distances


def word_centre(means: Array, counts: Array, expected: Expectation) -> Array:
    """The middle of a word's senses, by its examples and its glosses together."""
    trust = counts / (counts + 1)
    total: Array = trust @ (means - expected.offsets)
    if expected.centre is None:
        return total / max(float(trust.sum()), 1e-9)
    return (total + _GLOSS_CENTRE_WEIGHT * expected.centre) / float(
        trust.sum() + _GLOSS_CENTRE_WEIGHT
    )


def ridge(inputs: Array, targets: Array, penalty: float) -> Array:
    """Solved over rows or over columns, whichever are fewer, so that time stays linear."""
    rows, columns = inputs.shape
    if rows < columns:
        return inputs.T @ np.linalg.solve(inputs @ inputs.T + penalty * np.eye(rows), targets)
    return np.linalg.solve(inputs.T @ inputs + penalty * np.eye(columns), inputs.T @ targets)


def _prior(lesson: Lesson) -> Array:
    """Each sense's share. Those without one divide the rest, or else follow the labels."""
    given = [sense.share for sense in lesson.senses if sense.share is not None]
    if not sum(given):
        shares = lesson.answers[lesson.labelled].sum(axis=0) + _LABELS_OF_DOUBT
    else:
        rest = (1 if max(given) < 1 else 100) - sum(given)
        lacking = max(len(lesson.senses) - len(given), 1)
        default = rest / lacking if rest > sum(given) / 1000 else sum(given) / len(given)
        shares = np.array([default if s.share is None else s.share for s in lesson.senses])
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
