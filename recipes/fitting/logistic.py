"""Multinomial logistic regression for the few uses that one word has."""

import numpy as np

from ciyi.records import Array
from ciyi.tagging.method import softmax

_STEPS = 60


def correction(
    features: Array, labels: Array, scores: Array, emphasis: Array, penalty: float, freedom: float
) -> tuple[Array, Array]:
    """Weights and a bias to add to a head that gives these `scores`. The `penalty` is on the
    squared weights, and the bias is held `freedom` times as loosely."""
    centre = np.average(features, axis=0, weights=emphasis).astype(np.float32)
    inputs = np.hstack(
        [features - centre, np.full((len(features), 1), freedom**0.5)], dtype=np.float32
    )
    answers = np.eye(scores.shape[1], dtype=np.float32)[labels]
    # Böhning's bound on the curvature gives steps that can't overshoot, and momentum speeds them.
    roots = np.sqrt(emphasis, dtype=np.float32)[:, None]
    scaled = inputs * roots
    kernel = scaled @ scaled.T
    solver = np.linalg.inv(kernel / 2 + penalty * np.eye(len(kernel), dtype=np.float32))
    mixture = earlier = np.zeros_like(answers)  # the weights are scaled.T @ mixture
    for step in range(_STEPS):
        ahead = mixture + step / (step + 3) * (mixture - earlier)
        errors = answers - softmax(scores + kernel @ ahead / roots)
        earlier, mixture = mixture, ahead + solver @ (roots * errors - penalty * ahead)
    weights = (scaled.T @ mixture).T
    return weights[:, :-1], weights[:, -1] * freedom**0.5 - weights[:, :-1] @ centre
