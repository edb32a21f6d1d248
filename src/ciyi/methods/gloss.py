"""The matcher that all words share: from a sense's gloss to where its uses should lie."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ciyi.encoder.run import Encoder
from ciyi.records import Array, Sense, Weights
from ciyi.text.folding import fold

_LONGEST_GLOSS = 100  # characters read; a definition's gist comes first


class Expectation(NamedTuple):
    """What a word's glosses alone say of its uses."""

    centre: Array | None  # of the senses' uses; None if no sense has a gloss
    offsets: Array  # of each sense from the centre; zero for a sense with no gloss


class Matcher:
    def __init__(self, weights: Weights) -> None:
        self._origin = weights["origin"].astype(np.float32)
        self._projection = weights["projection"].astype(np.float32)
        self._radius = float(weights["radius"][0])

    def expect(self, glosses: Array) -> Expectation:
        """`glosses` has a row for each sense of one word, all zero where there is no gloss."""
        present = np.any(glosses, axis=1, keepdims=True)
        places = (glosses - self._origin) @ self._projection
        places *= present * self._radius / np.linalg.norm(places, axis=1, keepdims=True)
        if not present.any():
            return Expectation(None, places)
        centre = places.sum(axis=0) / int(present.sum())
        return Expectation(centre, (places - centre) * present)


def gloss_vectors(encoder: Encoder, senses: Sequence[Sense]) -> Array:
    """From `word：gloss`, the word's vector and the gloss's mean vector, side by side."""
    windows = [gloss_window(sense) for sense in senses]
    vectors = encoder.encode(windows)
    sides = ((vectors[w], len(sense.word)) for w, sense in zip(windows, senses, strict=True))
    return np.array([np.hstack([rows[:n].mean(0), rows[n + 1 :].mean(0)]) for rows, n in sides])


def gloss_of(sense: Sense) -> str:
    """The gloss, or else a name in Chinese, which says something where `1` or `a` doesn't."""
    return sense.gloss or (sense.sense if any("一" <= c <= "鿿" for c in sense.sense) else "")


def gloss_window(sense: Sense) -> str:
    return fold(f"{sense.word}：{gloss_of(sense)[:_LONGEST_GLOSS]}")
