"""What the analysis and training need of a way of telling senses apart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol, Self, runtime_checkable

import numpy as np

from ciyi.records import Array, Ranges, Sense, Weights
from ciyi.tagging.candidates import Candidates, Claim
from ciyi.text.batch import Batch, batch_around
from ciyi.text.line import Mention


class CutSettings(NamedTuple):
    """In log-odds. They are fitted to a finder's weights, and saved with them."""

    cut_cost: float = 0.0  # of each boundary
    unknown_cost: float = 2.0  # of a word that no list has
    name_weight: float = 1.0  # of each character's odds of being in a name
    name_cost: float = 1.0  # of a name that the dictionary lacks
    doubt: float = 1.0  # divides the lead of the best cut over the next, to calibrate it


class Evidence(NamedTuple):
    """What a method makes of a batch's characters, for the cut to weigh."""

    gaps: Array  # the log-odds of a boundary before each character
    names: Array  # (characters, kinds of name): the log-odds against being in no name
    claims: Sequence[Claim]  # the user's words and the split words that it believes in
    settings: CutSettings = CutSettings()


class Scores(NamedTuple):
    senses: Array  # each use's senses in turn; a use's softmax is their probabilities
    distances: Array | None = None  # how unlike every sense each use is


class Encoded(Protocol):
    """A batch as one method sees it. No result may depend on another passage, even in rounding."""

    def evidence(self, candidates: Candidates) -> Evidence: ...

    def features(self, uses: Sequence[Ranges]) -> Array: ...


@dataclass(frozen=True)
class EncodedWord:
    """All that there is to learn one word's head from."""

    senses: tuple[Sense, ...]
    features: Array  # a row for each use
    answers: Array  # (uses, senses), true for each acceptable sense
    labelled: Array  # true for a labelled sentence, false for a lexicon's example
    glosses: Array  # a row for each sense, of no width unless the method reads glosses
    in_family: bool = False  # it learns together with the others that have its senses' names

    def with_uses(self, chosen: Array) -> Self:
        return replace(
            self,
            features=self.features[chosen],
            answers=self.answers[chosen],
            labelled=self.labelled[chosen],
        )


class Method(Protocol):
    """A method keeps what its words share. What belongs to one word is that word's head."""

    name: str

    @classmethod
    def create(cls, name: str, uses: Sequence[Mention], options: Mapping[str, Any]) -> Self:
        """A method ready to be trained on `uses`."""

    @classmethod
    def restore(cls, name: str, settings: Mapping[str, Any], weights: Weights) -> Self:
        """The method that gave these `settings` and `weights`."""

    def settings(self) -> dict[str, Any]:
        """Everything besides weights that shapes the features, as JSON values."""

    def weights(self) -> Weights: ...

    def encode(self, batch: Batch) -> Encoded: ...

    def fit(self, words: Sequence[EncodedWord]) -> list[Weights]:
        """A head for each word. In cross-validation, a sense may be left with no use."""

    def score(self, groups: Sequence[tuple[Weights, Array]]) -> Scores:
        """Finite scores for several words at once, from each one's head and its uses' features."""


@runtime_checkable
class ReadsGlosses(Protocol):
    """A method that can learn a sense with no example."""

    def gloss_features(self, senses: Sequence[Sense]) -> Array: ...


@runtime_checkable
class LearnsFamilies(Protocol):
    """A method in which words that have the same two senses teach each other."""

    def for_families(self) -> Method: ...


@runtime_checkable
class ScoresReadings(Protocol):
    """An encoded batch that can tell a polyphone's readings apart."""

    def reading_scores(self, key: str, ranges: Ranges) -> Mapping[str, float]: ...


def features_of(method: Method, mentions: Sequence[Mention]) -> Array:
    batch, places = batch_around(mentions)
    return method.encode(batch).features(places)


def softmax(scores: Array) -> Array:
    exponentials: Array = np.exp(scores - scores.max(axis=-1, keepdims=True))
    total: Array = exponentials.sum(axis=-1, keepdims=True)
    return exponentials / total


def sigmoid(log_odds: Array) -> Array:
    """By tanh, which can't overflow."""
    chances: Array = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances
