"""The default method: a frozen encoder's vector for the word, and a linear head for each word."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.numpy

from ciyi.encoder import download
from ciyi.encoder.run import Encoder, base_encoder, packed_encoder
from ciyi.errors import CiyiError
from ciyi.lexicon.builtin import FOLDER
from ciyi.methods import context, family, heads
from ciyi.methods.gloss import Expectation, Matcher, gloss_of, gloss_vectors
from ciyi.methods.gloss_tuning import tuned
from ciyi.methods.reading_heads import ReadingHeads
from ciyi.records import Array, Ranges, Sense, Weights
from ciyi.tagging.candidates import Candidates
from ciyi.tagging.finder import Finder
from ciyi.tagging.method import CutSettings, EncodedWord, Evidence, Scores
from ciyi.tagging.splits import SplitJudge
from ciyi.tagging.vectors import character_vectors, mean_vectors
from ciyi.text.batch import Batch
from ciyi.text.folding import FOLDING_VERSION
from ciyi.text.line import Mention
from ciyi.text.windows import WINDOW_VERSION

ENCODERS = ("base", "fast")
SHARED = "shared.safetensors"

TEXT_SETTINGS = {"folding": FOLDING_VERSION, "windows": WINDOW_VERSION}
_STAND_IN_TRUST = 0.5
_BASE_SETTINGS = {
    "weights_sha256": download.SHA256[download.WEIGHTS],
    "layers": download.LAYERS,
    "graph": download.GRAPH_VERSION,
}


def built_in_folder(encoder: str, root: Path = FOLDER) -> Path:
    if encoder not in ENCODERS:
        raise CiyiError(f"There is no encoder “{encoder}”. Choose {' or '.join(ENCODERS)}.")
    return root / encoder


def shipped_weights(encoder: str, root: Path = FOLDER) -> Weights:
    """What the built-in model's words share. Every trained model starts from a copy."""
    return safetensors.numpy.load_file(built_in_folder(encoder, root) / SHARED)


class Contextual:
    """Its weights are in parts, each named `part/array`, with the numbers fitted to them."""

    name = "contextual"

    def __init__(self, encoder_name: str, weights: Weights) -> None:
        self.encoder_name = encoder_name
        self._weights = weights

    def __reduce__(self) -> tuple[type, tuple[str, Weights]]:
        return Contextual, (self.encoder_name, self._weights)

    @classmethod
    def create(cls, name: str, uses: Sequence[Mention], options: Mapping[str, Any]) -> Self:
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
        return {"encoder": self.encoder_name, **of_encoder, **TEXT_SETTINGS}

    def weights(self) -> Weights:
        return self._weights

    def encode(self, batch: Batch) -> "_Encoded":
        return _Encoded(self, batch)

    def gloss_features(self, senses: Sequence[Sense]) -> Array:
        glossed = [index for index, sense in enumerate(senses) if gloss_of(sense)]
        rows = np.zeros((len(senses), 2 * self.encoder.width), np.float32)
        if glossed:
            rows[glossed] = gloss_vectors(self.encoder, [senses[index] for index in glossed])
        return rows

    def fit(self, words: Sequence[EncodedWord]) -> list[Weights]:
        groups: dict[frozenset[str], list[int]] = {}
        for index, word in enumerate(words):
            names = frozenset(sense.sense for sense in word.senses if word.in_family)
            groups.setdefault(names, []).append(index)
        matcher = Matcher(self.part("matcher"))
        fitted: dict[int, Weights] = {}
        for names, indices in groups.items():
            some = [words[index] for index in indices]
            expectations = [_expected(matcher, word) for word in some]
            fit = family.fit if names else self._fit_each
            fitted.update(zip(indices, fit(some, expectations, self.scales), strict=True))
        return [fitted[index] for index in range(len(words))]

    def _fit_each(
        self,
        words: Sequence[EncodedWord],
        expectations: Sequence[Expectation],
        scales: heads.Scales,
    ) -> list[Weights]:
        words = [replace(word, features=word.features[:, : self.width]) for word in words]
        return [
            heads.fit(*pair, scales) for pair in zip(words, tuned(words, expectations), strict=True)
        ]

    def for_families(self) -> "Contextual":
        """This method, with each use's context after its vector."""
        lengths = as_part("context", context.Lengths()._asdict())
        return Contextual(self.encoder_name, lengths | self._weights)

    def score(self, groups: Sequence[tuple[Weights, Array]]) -> Scores:
        if not self.context_lengths:
            return heads.score(groups)
        plain = heads.score([(context.without(h), rows[:, : self.width]) for h, rows in groups])
        added = [context.scores(head, rows[:, self.width :]) for head, rows in groups]
        return plain._replace(senses=plain.senses + np.concatenate(added))

    def part(self, name: str) -> Weights:
        labelled = ((label.partition("/"), array) for label, array in self._weights.items())
        return {rest: array for (part, _, rest), array in labelled if part == name}

    @cached_property
    def encoder(self) -> Encoder:
        return (
            base_encoder() if self.encoder_name == "base" else packed_encoder(self.part("encoder"))
        )

    @cached_property
    def space(self) -> tuple[Array, Array]:
        """The origin and the projection that bring out the directions in which senses differ."""
        space = self.part("space")
        return space["origin"].astype(np.float32), space["projection"].astype(np.float32)

    @property
    def width(self) -> int:
        """Of the sense space."""
        return int(self.space[1].shape[1])

    @cached_property
    def context_lengths(self) -> context.Lengths | None:
        numbers = self._numbers("context")
        return context.Lengths(**numbers) if numbers else None

    @cached_property
    def scales(self) -> heads.Scales:
        return heads.Scales(**self._numbers("scales"))

    @cached_property
    def cut_settings(self) -> CutSettings:
        return CutSettings(**self._numbers("cut"))

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.part("finder"))

    @cached_property
    def split_judge(self) -> SplitJudge:
        return SplitJudge(self.part("splits"))

    @cached_property
    def reading_heads(self) -> ReadingHeads:
        return ReadingHeads(self.part("readings"))

    def _numbers(self, part: str) -> dict[str, float]:
        return {name: float(array[0]) for name, array in self.part(part).items()}


def _expected(matcher: Matcher, word: EncodedWord) -> Expectation:
    """A sense with no gloss of its own may have been given a stand-in, which is a mere guess."""
    expected = matcher.expect(word.glosses)
    if any(row.any() and not gloss_of(s) for s, row in zip(word.senses, word.glosses, strict=True)):
        return expected._replace(offsets=_STAND_IN_TRUST * expected.offsets)
    return expected


def as_part(name: str, values: Mapping[str, Array | float]) -> Weights:
    """The reverse of `Contextual.part`."""
    return {
        f"{name}/{label}": np.array(value, ndmin=1, order="C") for label, value in values.items()
    }


class _Encoded:
    def __init__(self, method: Contextual, batch: Batch) -> None:
        self._method, self._batch = method, batch
        self._vectors: Array | None = None

    @property
    def vectors(self) -> Array:
        # Not a cached_property, whose lock in Python 3.11 would make all threads take turns.
        if self._vectors is None:
            self._vectors = character_vectors(self._method.encoder, self._batch)
        return self._vectors

    def evidence(self, candidates: Candidates) -> Evidence:
        method = self._method
        gaps, names = method.finder.read(self._batch, candidates.listed, self.vectors)
        splits = method.split_judge.believed(self._batch, self.vectors, gaps, candidates.splits)
        return Evidence(gaps, names, [*splits, *candidates.users], method.cut_settings)

    def features(self, uses: Sequence[Ranges]) -> Array:
        origin, projection = self._method.space
        features: Array = np.vecmat(mean_vectors(self.vectors, uses) - origin, projection)
        if lengths := self._method.context_lengths:
            around = context.features(self._batch, self.vectors, origin, uses, lengths)
            return np.hstack([features, around])
        return features

    def reading_scores(self, key: str, ranges: Ranges) -> dict[str, float]:
        return self._method.reading_heads.scores(key, self.vectors[slice(*ranges[0])])
