"""Sections 2 and 3 of the paper: one word's convolutional network, in the paper's symbols.

w (h·n, t) and b (t) are the kernels and their biases; W (r, t) and B (r) are the softmax layer's.
"""

from typing import Any, NamedTuple

import numpy as np

from ciyi.paper.descent import batch_rows, descend, targets_of
from ciyi.paper.frequencies import BITS
from ciyi.records import Array, Weights
from ciyi.tagging.method import softmax


class Activations(NamedTuple):
    Z: Array  # (positions, examples, t)
    D: Array  # (examples, t)
    Y: Array  # (examples, r)


def patches_of(matrices: Array, height: int) -> Array:
    """v(i : i+h-1) of every matrix, flattened: one product then slides every kernel."""
    positions = range(matrices.shape[1] - height + 1)
    return np.concatenate(
        [matrices[:, i : i + height].reshape(len(matrices), -1) for i in positions]
    )


def forward(weights: Weights, patches: Array, examples: int) -> Activations:
    e = patches @ weights["w"]  # equation 1
    e += weights["b"]
    Z = np.maximum(e, 0, out=e).reshape(-1, examples, e.shape[1])  # equations 2 and 3
    D = Z.max(axis=0)  # equation 4
    return Activations(Z, D, D @ weights["W"].T + weights["B"])  # equation 5


def gradients(weights: Weights, patches: Array, targets: Array, penalty: float) -> Weights:
    """Of equation 8's J, with its cross-entropy averaged over the examples."""
    Z, D, Y = forward(weights, patches, len(targets))
    Q = softmax(Y)  # equation 6
    gamma = (Q - targets) / len(targets)  # equation 9
    beta = gamma @ weights["W"]  # equation 10
    # Equation 11. Equal patches, such as NULL's, tie for the maximum, and share its gradient.
    delta = (Z == D).astype(Z.dtype)
    delta *= beta * (D > 0) / delta.sum(axis=0)
    delta = delta.reshape(-1, D.shape[1])
    return {
        "W": gamma.T @ D + 2 * penalty * weights["W"],  # equation 12, with the λ term that it omits
        "B": gamma.sum(axis=0),  # equation 13
        "w": patches.T @ delta,  # equation 14: equation 1 flips no kernel, so nothing is rotated
        "b": (beta * (D > 0)).sum(axis=0),  # equation 15: δ summed over the positions
    }


def fit(
    matrices: Array,
    answers: Array,
    random: np.random.Generator,
    *,
    kernel_height: int,
    kernels: int,
    initial_spread: float,
    **descent: Any,
) -> Weights:
    width, senses = matrices.shape[2], answers.shape[1]
    initial = {
        "w": random.normal(0, initial_spread, (kernel_height * width, kernels)),
        "b": np.zeros(kernels),
        "W": np.zeros((senses, kernels)),
        "B": np.zeros(senses),
    }
    batches = [
        (_compact(patches_of(matrices[rows], kernel_height), width), targets_of(answers[rows]))
        for rows in batch_rows(len(answers), random)
    ]
    return descend(initial, gradients, batches, **descent)


def activations(head: Weights, matrices: Array) -> Activations:
    height = len(head["w"]) // matrices.shape[2]
    return forward(head, patches_of(matrices, height), len(matrices))


def score(head: Weights, matrices: Array) -> Array:
    """Y. Its softmax is equation 6, and its largest is equation 7."""
    return activations(head, matrices).Y


def _compact(patches: Array, width: int) -> Any:
    """One-hot patches are wide and nearly empty, so they train far faster as a sparse matrix."""
    if width <= BITS:
        return patches
    from scipy.sparse import csr_array

    return csr_array(patches)
