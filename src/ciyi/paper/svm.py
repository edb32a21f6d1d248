"""Experiment 3: a support vector machine with a radial kernel, each sense against the rest."""

import numpy as np

from ciyi.records import Array, Weights

_SLOPE = 2.0  # brings margins near enough to log-odds for training's calibration to finish


def fit(
    matrices: Array, answers: Array, random: np.random.Generator, *, cost: float, gamma: float
) -> Weights:
    from sklearn.svm import SVC

    bits = matrices.reshape(len(matrices), -1)
    coefficients = np.zeros(answers.shape)
    bias = np.where(answers[0], 1.0, -1.0)  # stands for a sense that fits every use, or none
    for sense, fits in enumerate(answers.T):
        if fits.any() and not fits.all():
            machine = SVC(C=cost, gamma=gamma).fit(bits, fits)
            coefficients[machine.support_, sense] = machine.dual_coef_[0]
            bias[sense] = machine.intercept_[0]
    supporting = coefficients.any(axis=1)
    return {
        "vectors": bits[supporting].astype(np.uint8),
        "coefficients": coefficients[supporting],
        "bias": bias,
        "gamma": np.array([gamma]),
    }


def score(head: Weights, matrices: Array) -> Array:
    bits, vectors = matrices.reshape(len(matrices), -1), head["vectors"].astype(np.float32)
    differing = bits.sum(axis=1, keepdims=True) + vectors.sum(axis=1) - 2 * bits @ vectors.T
    margins: Array = np.exp(-head["gamma"] * differing) @ head["coefficients"] + head["bias"]
    return _SLOPE * margins
