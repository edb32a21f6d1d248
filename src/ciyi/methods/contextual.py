"""The default method: a frozen encoder's vector for the word, and a linear head for each word."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.numpy

from ciyi.encoder import download
from ciyi.encoder.run import Encoder, base_encoder, mean_vectors, packed_encoder
from ciyi.errors import CiyiError
from ciyi.methods import heads
from ciyi.methods.finder import Finder
from ciyi.methods.gloss import Matcher, gloss_of, gloss_vectors
from ciyi.methods.gloss_tuning import tuned
from ciyi.methods.interface import Lesson
from ciyi.records import Array, Sense, Weights
from ciyi.text.folding import FOLDING_VERSION
from ciyi.text.line import Context, Span
from ciyi.text.windows import WINDOW_VERSION

ENCODERS = ("base", "fast")

_TEXT_SETTINGS = {"folding": FOLDING_VERSION, "windows": WINDOW_VERSION}
_BASE_SETTINGS = {
    "weights_sha256": download.SHA256[download.WEIGHTS],
    "layers": download.LAYERS,
    "graph": download.GRAPH_VERSION,
}


def built_in_folder(encoder: str) -> Path:
    if encoder not in ENCODERS:
        raise CiyiError(f"There is no encoder “{encoder}”. Choose {' or '.join(ENCODERS)}.")
    return Path(__file__).parents[1] / "builtin" / encoder


def shipped_weights(encoder: str) -> Weights:
    """What the built-in model's words share. Every trained model starts from a copy."""
    return safetensors.numpy.load((built_in_folder(encoder) / "shared.safetensors").read_bytes())


class Contextual:
    name = "contextual"
    needs_examples = False

    def __init__(self, encoder_name: str, weights: Weights) -> None:
        self.encoder_name = encoder_name
        self._weights = weights

    @classmethod
    def create(cls, name: str, uses: Sequence[Span], options: Mapping[str, Any]) -> Self:
        if unknown := sorted(options.keys() - {"encoder"}):
            raise CiyiError(
                f"The contextual method has no option {unknown[0]}. Drop it, or choose one of "
                "the paper's methods with --method."
            )
        encoder = options.get("encoder", "base")
        return cls(encoder, shipped_weights(encoder))

    @classmethod
    def restore(cls, name: str, settings: Mapping[str, Any], weights: Weights) -> Self:
        method = cls("base" if settings["encoder"] == "base" else "fast", weights)
        for setting, value in method.settings().items():
            if settings[setting] != value:
                raise CiyiError(
                    f"The model was made with {setting} {settings[setting]}, and this ciyi has "
                    f"{value}. Upgrade ciyi, or train the model again."
                )
        return method

    def settings(self) -> dict[str, Any]:
        of_encoder = _BASE_SETTINGS if self.encoder_name == "base" else {}  # fast is in the weights
        return {"encoder": self.encoder_name, **of_encoder, **_TEXT_SETTINGS}

    def weights(self) -> Weights:
        return self._weights

    @cached_property
    def encoder(self) -> Encoder:
        return (
            base_encoder() if self.encoder_name == "base" else packed_encoder(self._part("encoder"))
        )

    def features(self, spans: Sequence[Span]) -> Array:
        contexts = [span.context() for span in spans]
        return self._projected(contexts, self.encoder.encode(c.window for c in contexts))

    def gloss_features(self, senses: Sequence[Sense]) -> Array:
        glossed = [index for index, sense in enumerate(senses) if gloss_of(sense)]
        rows = np.zeros((len(senses), 2 * len(self._space[0])), np.float32)
        if glossed:
            rows[glossed] = gloss_vectors(self.encoder, [senses[index] for index in glossed])
        return rows

    def find(self, candidates: Sequence[Span]) -> tuple[Array, Array]:
        contexts = [span.context() for span in candidates]
        vectors = self.encoder.encode(context.window for context in contexts)
        return self._finder.probabilities(contexts, vectors), self._projected(contexts, vectors)

    def fit(self, lessons: Sequence[Lesson]) -> list[Weights]:
        matcher = Matcher(self._part("matcher"))
        expectations = tuned(lessons, [matcher.expect(lesson.glosses) for lesson in lessons])
        return [heads.fit(*pair) for pair in zip(lessons, expectations, strict=True)]

    def score(self, head: Weights, features: Array) -> Array:
        return heads.score(head, features)

    def distance(self, head: Weights, features: Array) -> Array:
        return heads.distance(head, features)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self._part("finder"))

    @cached_property
    def _space(self) -> tuple[Array, Array]:
        """The origin and the projection that bring out the directions in which senses differ."""
        space = self._part("space")
        return space["origin"].astype(np.float32), space["projection"].astype(np.float32)

    def _projected(self, contexts: Sequence[Context], vectors: Mapping[str, Array]) -> Array:
        origin, projection = self._space
        features: Array = np.vecmat(mean_vectors(contexts, vectors) - origin, projection)
        return features

    def _part(self, name: str) -> Weights:
        labelled = ((label.partition("/"), array) for label, array in self._weights.items())
        return {rest: array for (part, _, rest), array in labelled if part == name}
