"""What every way of telling senses apart must provide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self

import numpy as np

from ciyi.records import Array, Sense, Weights
from ciyi.text.line import Span


@dataclass(frozen=True)
class Lesson:
    """All that there is to learn one word from."""

    senses: tuple[Sense, ...]
    glosses: Array  # a row of `gloss_features` for each sense
    features: Array  # a row for each use
    answers: Array  # (uses, senses), true for each acceptable sense
    labelled: Array  # true for a labelled sentence, false for a lexicon's example

    def with_uses(self, chosen: Array) -> "Lesson":
        return replace(
            self,
            features=self.features[chosen],
            answers=self.answers[chosen],
            labelled=self.labelled[chosen],
        )


class Method(Protocol):
    """A method keeps what its words share. What belongs to one word is that word's head."""

    name: str
    needs_examples: bool  # true if it can't learn a sense from a gloss

    @classmethod
    def create(cls, name: str, uses: Sequence[Span], options: Mapping[str, Any]) -> Self:
        """A method ready to be trained on `uses`."""

    @classmethod
    def restore(cls, name: str, settings: Mapping[str, Any], weights: Weights) -> Self:
        """The method that gave these `settings` and `weights`."""

    def settings(self) -> dict[str, Any]:
        """Everything besides weights that shapes the features, as JSON values."""

    def weights(self) -> Weights: ...

    def features(self, spans: Sequence[Span]) -> Array:
        """A row for each span, which depends on nothing but that span and its line."""

    def gloss_features(self, senses: Sequence[Sense]) -> Array: ...

    def find(self, candidates: Sequence[Span]) -> tuple[Array, Array]:
        """For each candidate, the probability that it stands as a word, and its features."""

    def fit(self, lessons: Sequence[Lesson]) -> list[Weights]:
        """A head for each lesson. In cross-validation, a sense may be left with no use."""

    def score(self, head: Weights, features: Array) -> Array:
        """(rows, senses) finite scores, whose softmax is the probability of each sense.

        A row's scores must not depend on the other rows, even in their rounding.
        """

    def distance(self, head: Weights, features: Array) -> Array:
        """How unlike every sense each row is; zeros if the method can't tell."""


def softmax(scores: Array) -> Array:
    exponentials: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    total: Array = exponentials.sum(axis=-1, keepdims=True)
    return exponentials / total
