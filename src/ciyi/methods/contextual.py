"""The default method: a frozen encoder's vector for the word, and a linear head for each word."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from ciyi.encoder import download
from ciyi.encoder.run import base_encoder
from ciyi.errors import CiyiError
from ciyi.methods import heads
from ciyi.methods.dictionary_finder import dictionary_probabilities
from ciyi.methods.interface import Lesson
from ciyi.records import Array, Sense, Weights
from ciyi.text.folding import FOLDING_VERSION
from ciyi.text.line import Line, Span
from ciyi.text.windows import WINDOW_VERSION

SETTINGS = {
    "encoder": "base",
    "weights_sha256": download.SHA256[download.WEIGHTS],
    "layers": download.LAYERS,
    "graph": download.GRAPH_VERSION,
    "folding": FOLDING_VERSION,
    "windows": WINDOW_VERSION,
}


class Contextual:
    name = "contextual"
    needs_examples = False

    @classmethod
    def create(cls, name: str, uses: Sequence[Span], options: Mapping[str, Any]) -> Self:
        if options:
            raise CiyiError(f"The contextual method has no option {next(iter(options))}. Drop it.")
        return cls()

    @classmethod
    def restore(cls, name: str, settings: Mapping[str, Any], weights: Weights) -> Self:
        for setting, value in SETTINGS.items():
            if settings[setting] != value:
                raise CiyiError(
                    f"The model was made with {setting} {settings[setting]}, and this ciyi has "
                    f"{value}. Upgrade ciyi, or train the model again."
                )
        return cls()

    def settings(self) -> dict[str, Any]:
        return dict(SETTINGS)

    def weights(self) -> Weights:
        return {}

    def features(self, spans: Sequence[Span]) -> Array:
        contexts = [span.context() for span in spans]
        vectors = base_encoder().encode(context.window for context in contexts)
        return np.array(
            [vectors[window][start:end].mean(axis=0) for window, start, end in contexts]
        )

    def gloss_features(self, senses: Sequence[Sense]) -> Array:
        return self.features(
            [Span(Line(f"{s.word}：{s.gloss or s.sense}"), 0, len(s.word)) for s in senses]
        )

    def find(self, candidates: Sequence[Span]) -> tuple[Array, Array]:
        return dictionary_probabilities(candidates), self.features(candidates)

    def fit(self, lessons: Sequence[Lesson]) -> list[Weights]:
        return [heads.fit(lesson) for lesson in lessons]

    def score(self, head: Weights, features: Array) -> Array:
        return heads.score(head, features)
