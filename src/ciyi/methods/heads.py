"""A word's linear head: its glosses' scores, corrected by ridge regression on its examples.

With no examples the glosses decide, and with many the examples do. Features are scaled so that
a sense's uses lie at a mean squared distance of 1 from their centre.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ciyi.methods.gloss import Expectation
from ciyi.records import NOT_THE_WORD, Array, Sense, Weights
from ciyi.tagging.method import EncodedWord, Scores
from ciyi.text.batch import ranges_of

# docs/architecture.md says on which data these were chosen.
_RIDGE = 3.0
_BIAS_FREEDOM = 0.1
_GLOSS_CENTRE_WEIGHT = 2.0  # against up to 1 for each sense with examples
_NEVER = 20.0  # log-odds


class Scales(NamedTuple):
    """Numbers that were fitted to one sense space, and are saved with it."""

    glosses: float  # from regression on 0 and 1 to log-odds, for a sense with no examples
    examples: float  # and for one with many
    prior: float  # the weight of a share, which is an estimate, and of other text than the user's
    odd_distance: float  # from the nearest sense's centre, past which a use is unlike them all


class Placement(NamedTuple):
    """Where a word's senses lie, by its examples and its glosses together."""

    centre: Array
    senses: Array
    trust: Array  # from 0 to 1, as a sense's examples grow in number


def place(word: EncodedWord, expected: Expectation) -> Placement:
    counts = word.answers.sum(axis=0)
    means = word.answers.T @ _features(word, expected) / np.maximum(counts, 1)[:, None]
    trust = counts / (counts + 1)
    total, weight = trust @ (means - expected.offsets), trust.sum()
    if expected.centre is not None:
        total, weight = (
            total + _GLOSS_CENTRE_WEIGHT * expected.centre,
            weight + _GLOSS_CENTRE_WEIGHT,
        )
    centre = total / weight
    return Placement(centre, np.where(counts[:, None] > 0, means, centre + expected.offsets), trust)


def fit(word: EncodedWord, expected: Expectation, scales: Scales) -> Weights:
    centre, centres, trust = place(word, expected)
    weights = expected.offsets.astype(np.float64)
    bias = -np.vecdot(weights, weights) / 2

    # While a sense has no example, a free bias would learn that it never occurs.
    constant = np.sqrt(_BIAS_FREEDOM) * trust.all()
    features = _features(word, expected) - centre
    errors = word.answers - features @ weights.T - bias
    errors -= errors.mean(axis=1, keepdims=True)
    inputs = np.hstack([features, np.full((len(features), 1), constant)])
    emphasis = _emphasis(word.answers)
    correction = ridge(inputs * emphasis, errors * emphasis, _RIDGE)

    scale = scales.glosses + (scales.examples - scales.glosses) * trust.mean()
    head = quantised("weights", scale * (weights + correction[:-1].T))
    bias = scale * (bias + constant * correction[-1])
    bias += scales.prior * np.log(prior(word.senses))
    is_untaught = (trust == 0) & ~np.any(word.glosses, axis=1)
    bias -= _NEVER * (is_untaught & [sense.sense == NOT_THE_WORD for sense in word.senses])
    bias -= restored(head, "weights") @ centre
    return head | quantised("centres", centres) | {"bias": bias.astype(np.float32)}


def score(groups: Sequence[tuple[Weights, Array]]) -> Scores:
    """Also each use's squared distance from the nearest sense's centre."""
    joined = {part: np.concatenate([head[part] for head, _ in groups]) for part in groups[0][0]}
    table = np.stack([restored(joined, "weights"), restored(joined, "centres")], axis=1)
    senses, uses = np.array([(len(head["bias"]), len(rows)) for head, rows in groups]).T
    ends = np.cumsum(senses)
    # A dot product for each pair, as a matrix product would round differently in each batch.
    products = np.concatenate(
        [
            np.vecdot(features[:, None, None], table[start:end]).reshape(-1, 2)
            for (_, features), start, end in zip(
                groups, (ends - senses).tolist(), ends.tolist(), strict=True
            )
        ]
    )
    counts = np.repeat(senses, uses)
    rows = ranges_of(np.repeat(ends - senses, uses), np.repeat(ends, uses))
    features = np.concatenate([features for _, features in groups])
    gaps = np.vecdot(table[:, 1], table[:, 1])[rows] - 2 * products[:, 1]
    nearest = np.minimum.reduceat(gaps, np.cumsum(counts) - counts)
    return Scores(products[:, 0] + joined["bias"][rows], nearest + np.vecdot(features, features))


def shifted(
    head: Weights, rows: Sequence[int | None], start: Weights, end: Weights, share: float
) -> Weights:
    """`head`, moved by a share of the way from one head to another. `rows` has each of its
    senses' row in those, if it has one."""
    kept = [own for own, row in enumerate(rows) if row is not None]
    theirs = [row for row in rows if row is not None]
    weights, centres, bias = (
        restored(head, "weights"),
        restored(head, "centres"),
        head["bias"].copy(),
    )
    for name, matrix in (("weights", weights), ("centres", centres)):
        matrix[kept] += share * (restored(end, name) - restored(start, name))[theirs]
    bias[kept] += share * (end["bias"] - start["bias"])[theirs]
    return quantised("weights", weights) | quantised("centres", centres) | {"bias": bias}


def ridge(inputs: Array, targets: Array, penalty: float) -> Array:
    """Solved over rows or over columns, whichever are fewer, so that time stays linear."""
    rows, columns = inputs.shape
    if rows < columns:
        return inputs.T @ np.linalg.solve(inputs @ inputs.T + penalty * np.eye(rows), targets)
    return np.linalg.solve(inputs.T @ inputs + penalty * np.eye(columns), inputs.T @ targets)


def _features(word: EncodedWord, expected: Expectation) -> Array:
    """With no uses at all, a word's features have no width either."""
    return word.features.reshape(-1, expected.offsets.shape[1]).astype(np.float64)


def _emphasis(answers: Array) -> Array:
    """A factor for each row, by which a rare sense's uses count for more: halfway to balance."""
    rarity = answers @ np.maximum(answers.sum(axis=0), 1) ** -0.5 / answers.sum(axis=1)
    factors: Array = np.sqrt(rarity * len(rarity) / max(rarity.sum(), 1e-9))[:, None]
    return factors


def prior(senses: Sequence[Sense]) -> Array:
    """Each sense's share. Those without one divide the rest, or else count as average."""
    given = [sense.share for sense in senses if sense.share is not None]
    if not sum(given):
        return np.ones(len(senses))
    rest = 100 - sum(given)
    lacking = max(len(senses) - len(given), 1)
    default = rest / lacking if rest > sum(given) / 1000 else sum(given) / len(given)
    shares = np.array([default if sense.share is None else sense.share for sense in senses])
    fractions: Array = np.maximum(shares / shares.sum(), 1e-4)
    return fractions


def quantised(name: str, matrix: Array) -> Weights:
    steps = np.maximum(np.abs(matrix).max(axis=1, keepdims=True) / 127, 1e-12)
    return {
        name: np.round(matrix / steps).astype(np.int8),
        f"{name}_steps": steps.astype(np.float32),
    }


def restored(head: Weights, name: str) -> Array:
    matrix: Array = head[name] * head[f"{name}_steps"]
    return matrix
