"""Section 3 of the paper: k iterations of gradient descent. The CNN and the DBN share it."""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
from typing import TypeVar

import numpy as np

from ciyi.errors import CiyiError
from ciyi.records import Array, Weights

_Inputs = TypeVar("_Inputs")

_LARGEST_BATCH = 256  # bounds memory; every SemEval word fits in one
_DIVERGED = 1e6


def batch_rows(examples: int, random: np.random.Generator) -> list[Array]:
    return np.array_split(random.permutation(examples), -(-examples // _LARGEST_BATCH))


def targets_of(answers: Array) -> Array:
    """The one-hot t of equation 8. Several acceptable senses share the 1."""
    targets: Array = answers / answers.sum(axis=1, keepdims=True)
    return targets.astype(np.float32)


def descend(
    weights: Weights,
    gradients: Callable[[Weights, _Inputs, Array, float], Weights],
    batches: Sequence[tuple[_Inputs, Array]],
    *,
    iterations: int,
    learning_rate: float,
    penalty: float,
    optimiser: str,
) -> Weights:
    """`weights` after `iterations` passes over the batches of inputs and targets."""
    weights = {name: array.astype(np.float32) for name, array in weights.items()}
    adam = {name: _Adam(array) for name, array in weights.items()} if optimiser == "adam" else {}
    with np.errstate(all="ignore"):  # overflow is reported once, below
        for inputs, targets in chain.from_iterable(repeat(batches, iterations)):
            for name, gradient in gradients(weights, inputs, targets, penalty).items():
                direction = adam[name].direction(gradient) if adam else gradient
                weights[name] -= learning_rate * direction  # equations 12 to 15
    if not all((np.abs(array) < _DIVERGED).all() for array in weights.values()):
        raise CiyiError(
            f"Training diverged with a learning rate of {learning_rate:g} and a penalty of "
            f"{penalty:g}. Lower them."
        )
    return weights


class _Adam:
    """Kingma and Ba's optimiser, with their constants, for one array."""

    def __init__(self, like: Array) -> None:
        self._mean, self._square = np.zeros_like(like), np.zeros_like(like)
        self._steps = 0

    def direction(self, gradient: Array) -> Array:
        self._steps += 1
        self._mean += 0.1 * (gradient - self._mean)
        self._square += 0.001 * (gradient * gradient - self._square)
        size = np.sqrt(self._square / (1 - 0.999**self._steps)) + 1e-8
        direction: Array = self._mean / (1 - 0.9**self._steps) / size
        return direction
