"""Experiment 2: a deep belief network. Stacked RBMs are pretrained, then fine-tuned as a whole."""

from typing import Any

import numpy as np

from ciyi.paper.descent import batch_rows, descend, targets_of
from ciyi.records import Array, Weights
from ciyi.tagging.method import sigmoid, softmax

_RBM_BATCH = 16


def fit(
    matrices: Array,
    answers: Array,
    random: np.random.Generator,
    *,
    layers: int,
    units: int,
    pretraining_iterations: int,
    pretraining_rate: float,
    **descent: Any,
) -> Weights:
    from sklearn.neural_network import BernoulliRBM

    bits = visible = matrices.reshape(len(matrices), -1)
    initial: Weights = {}
    for layer in range(layers):  # greedily: each machine models the hidden units of the last
        machine = BernoulliRBM(
            units,
            learning_rate=pretraining_rate,
            batch_size=min(_RBM_BATCH, len(bits)),
            n_iter=pretraining_iterations,
            random_state=int(random.integers(2**31)),
        )
        visible = machine.fit_transform(visible)
        initial |= {f"W{layer}": machine.components_, f"B{layer}": machine.intercept_hidden_}
    senses = answers.shape[1]
    initial |= {f"W{layers}": np.zeros((senses, units)), f"B{layers}": np.zeros(senses)}
    batches = [(bits[rows], targets_of(answers[rows])) for rows in batch_rows(len(bits), random)]
    return descend(initial, gradients, batches, optimiser="adam", **descent)


def score(head: Weights, matrices: Array) -> Array:
    return _forward(head, matrices.reshape(len(matrices), -1))[-1]


def gradients(weights: Weights, bits: Array, targets: Array, penalty: float) -> Weights:
    """Of the mean cross-entropy plus, as in the CNN, λ‖W‖² on the output weights."""
    *inputs, scores = _forward(weights, bits)
    error = (softmax(scores) - targets) / len(targets)
    found = {}
    for layer, below in reversed(list(enumerate(inputs))):
        found[f"W{layer}"], found[f"B{layer}"] = error.T @ below, error.sum(axis=0)
        if layer:
            error = error @ weights[f"W{layer}"] * below * (1 - below)
    output = f"W{len(inputs) - 1}"
    found[output] += 2 * penalty * weights[output]
    return found


def _forward(weights: Weights, bits: Array) -> list[Array]:
    """The bits, each hidden layer's activations, and the scores."""
    values = [bits]
    depth = len(weights) // 2
    for layer in range(depth):
        net = values[-1] @ weights[f"W{layer}"].T + weights[f"B{layer}"]
        is_hidden = layer < depth - 1
        values.append(sigmoid(net) if is_hidden else net)
    return values
