"""Experiment 1: naive Bayes on the forms of the one word to each side."""

import numpy as np

from ciyi.paper.features import NAMES, looked_up
from ciyi.records import Array, Weights

_SIDES = {name: NAMES.index(name) for name in ("WL1", "WR1")}


def fit(ids: Array, answers: Array, random: np.random.Generator, *, smoothing: float) -> Weights:
    head = {"prior": np.log(answers.sum(axis=0) + smoothing)}
    for side, column in _SIDES.items():
        forms, places = np.unique(ids[:, column], return_inverse=True)
        counts = np.full((len(forms), answers.shape[1]), float(smoothing))
        np.add.at(counts, places, answers)
        head |= {f"{side} forms": forms, f"{side} likelihoods": np.log(counts / counts.sum(axis=0))}
    return head


def score(head: Weights, ids: Array) -> Array:
    """A form that training never met beside the word counts for no sense."""
    scores: Array = head["prior"] + sum(
        looked_up(ids[:, column], head[f"{side} forms"], head[f"{side} likelihoods"])
        for side, column in _SIDES.items()
    )
    return scores
