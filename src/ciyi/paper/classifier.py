"""Section 4 of the paper: any of its four classifiers, from rows of 12 feature ids to scores."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ciyi.errors import require_extra
from ciyi.paper import bayes, cnn, dbn, svm
from ciyi.paper.features import NULL_ID
from ciyi.paper.frequencies import Frequencies
from ciyi.paper.options import with_defaults
from ciyi.records import Array, Weights

_MODULES = {"bayes": bayes, "dbn": dbn, "svm": svm, "cnn": cnn}


class Classifier:
    def __init__(self, name: str, options: Mapping[str, Any], frequencies: Frequencies) -> None:
        self.name = name
        self.options = with_defaults(name, options)
        self.frequencies = frequencies

    def fit(self, word: str, ids: Array, answers: Array) -> Weights:
        """One word's head. Its random numbers don't depend on which other words are trained."""
        options = dict(self.options)
        random = np.random.default_rng([options.pop("seed"), *map(ord, word)])
        is_one_hot = options.pop("inputs", None) == "one-hot"
        if is_one_hot or self.name in ("dbn", "svm"):
            require_extra("paper", "sklearn", "scipy")
        head: Weights = {"columns": np.unique(ids)} if is_one_hot else {}
        head |= _MODULES[self.name].fit(self.inputs(head, ids), answers, random, **options)
        return head

    def score(self, head: Weights, ids: Array) -> Array:
        scores: Array = _MODULES[self.name].score(head, self.inputs(head, ids))
        return scores

    def inputs(self, head: Weights, ids: Array) -> Array:
        if self.name == "bayes":
            return ids
        if "columns" in head:  # one for each feature that training met beside this word
            is_column: Array = (ids[..., None] == head["columns"]) & (head["columns"] != NULL_ID)
            return is_column.astype(np.float32)
        return self.frequencies.matrices(ids)
