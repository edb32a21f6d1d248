"""The matcher that all words share: from a sense's gloss to where its uses should lie."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ciyi.records import Array, Sense, Weights


class Expectation(NamedTuple):
    """What a word's glosses alone say of its uses."""

    centre: Array | None  # of the senses' uses; None if no sense has a gloss
    offsets: Array  # of each sense from the centre; zero for a sense with no gloss
    leanings: Array  # how much likelier each sense is than its siblings, before any context


@dataclass(frozen=True)
class Matcher:
    to_centre: Array
    centre_bias: Array
    to_offset: Array
    to_leaning: Array

    @classmethod
    def from_weights(cls, weights: Weights) -> Self:
        arrays = {name: array.astype(np.float32) for name, array in weights.items()}
        return cls(**arrays, to_leaning=np.zeros(len(arrays["to_offset"]), np.float32))

    def expect(self, glosses: Array) -> Expectation:
        """`glosses` has a row for each sense of one word, all zero where there is no gloss."""
        contrasts = gloss_contrasts(glosses)
        present = glosses[glosses.any(axis=1)]
        centre = present.mean(axis=0) @ self.to_centre + self.centre_bias if len(present) else None
        return Expectation(centre, contrasts @ self.to_offset, contrasts @ self.to_leaning)


def gloss_contrasts(glosses: Array) -> Array:
    """How each gloss differs from the word's average gloss."""
    present = np.any(glosses, axis=1, keepdims=True)
    contrasts: Array = (glosses - glosses.sum(axis=0) / max(int(present.sum()), 1)) * present
    return contrasts


def gloss_of(sense: Sense) -> str:
    """The gloss, or else a name in Chinese, which says something where `1` or `a` doesn't."""
    return sense.gloss or (sense.sense if any("一" <= c <= "鿿" for c in sense.sense) else "")
