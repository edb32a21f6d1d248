"""Each method's options. The defaults come from benchmarks/paper_tuning.py."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from ciyi.errors import CiyiError
from ciyi.paper.features import NAMES

_DEFAULTS: dict[str, dict[str, Any]] = {
    "cnn": {
        "kernel_height": 2,  # h, as the paper gives it
        "kernels": 128,  # t
        "iterations": 400,  # k
        "learning_rate": 0.05,  # α
        "penalty": 0.001,  # λ
        "initial_spread": 0.2,
        "optimiser": "gd",
        "inputs": "bits",
    },
    "dbn": {
        "layers": 2,
        "units": 128,
        "pretraining_iterations": 20,
        "pretraining_rate": 0.05,
        "iterations": 200,
        "learning_rate": 0.01,
        "penalty": 0.01,
    },
    "svm": {"cost": 2.0, "gamma": 0.02},
    "bayes": {"smoothing": 0.3},
}
_CNN_DEFAULTS_WITH_ADAM = {
    "iterations": 200,
    "learning_rate": 0.005,
    "penalty": 0.05,
    "initial_spread": 0.5,
}

_CHOICES = {"optimiser": ("gd", "adam"), "inputs": ("bits", "one-hot")}
_WHOLE_RANGES = {
    "seed": (0, 2**32 - 1),
    "kernel_height": (1, len(NAMES)),
    "kernels": (1, 10_000),
    "iterations": (1, 1_000_000),
    "layers": (1, 10),
    "units": (1, 10_000),
    "pretraining_iterations": (0, 1_000_000),
}
_REAL_RANGE = (1e-9, 1e6)


def with_defaults(method: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option of `method`, checked, as plain JSON values."""
    options = _DEFAULTS[method] | {"seed": 0}
    if method == "cnn" and given.get("optimiser") == "adam":
        options |= _CNN_DEFAULTS_WITH_ADAM
    for name, value in given.items():
        if name not in options:
            raise CiyiError(
                f"The {method} method has no option {name}. "
                f"Drop it, or use one of {', '.join(options)}."
            )
        options[name] = _checked(name, value)
    return options


def _checked(name: str, value: Any) -> str | int | float:
    if name in _CHOICES:
        if isinstance(value, str) and value in _CHOICES[name]:
            return value
        wanted = " or ".join(_CHOICES[name])
    elif name in _WHOLE_RANGES:
        low, high = _WHOLE_RANGES[name]
        if isinstance(value, Integral) and low <= int(value) <= high:
            return int(value)
        wanted = f"a whole number from {low} to {high:,}"
    else:
        least, most = (0 if name == "penalty" else _REAL_RANGE[0]), _REAL_RANGE[1]
        if isinstance(value, Real) and least <= float(value) <= most:
            return float(value)
        wanted = f"a number from {least:g} to {most:,.0f}"
    raise CiyiError(f"The option {name} can't be {value!r}. Give {wanted}.")
