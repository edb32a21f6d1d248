"""The paper's classifiers as methods of the product, which tag raw text for themselves."""

import os
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from ciyi.errors import CiyiError
from ciyi.paper import frequencies
from ciyi.paper.cilin import Cilin, load_cilin
from ciyi.paper.classifier import Classifier
from ciyi.paper.features import FEATURES_VERSION, NAMES, Unit, feature_ids, neighbours, unit
from ciyi.paper.tagging import sides, tagged
from ciyi.paper.word_finder import jiebas_evidence
from ciyi.records import Array, Ranges, Weights
from ciyi.tagging.candidates import Candidates
from ciyi.tagging.method import EncodedWord, Evidence, Scores
from ciyi.text.batch import Batch
from ciyi.text.folding import FOLDING_VERSION
from ciyi.text.line import Mention

_CILIN_VARIABLE = "CIYI_CILIN"
_VERSIONS = {
    "folding": FOLDING_VERSION,
    "features": FEATURES_VERSION,
    "rjieba": ".".join(version("rjieba").split(".")[:2]),
}


class PaperMethod:
    def __init__(self, classifier: Classifier, cilin: Cilin, cilin_path: Path | None) -> None:
        self.name = classifier.name
        self.classifier = classifier
        self._cilin = cilin
        self._cilin_path = cilin_path

    @classmethod
    def create(cls, name: str, uses: Sequence[Mention], options: Mapping[str, Any]) -> Self:
        options = dict(options)
        cilin_path, corpus_path = _taken_path(options, "cilin"), _taken_path(options, "frequencies")
        cilin = load_cilin(cilin_path)
        corpus = frequencies.read_corpus(corpus_path, cilin) if corpus_path else _units(uses, cilin)
        classifier = Classifier(name, options, frequencies.count(corpus))
        return cls(classifier, cilin, cilin_path and cilin_path.resolve())

    @classmethod
    def restore(cls, name: str, settings: Mapping[str, Any], weights: Weights) -> Self:
        if changed := [part for part in _VERSIONS if settings[part] != _VERSIONS[part]]:
            raise CiyiError(
                f"The model's features were made with {changed[0]} version {settings[changed[0]]}, "
                f"not {_VERSIONS[changed[0]]}. Train it again, or use the ciyi that made it."
            )
        path = os.environ.get(_CILIN_VARIABLE) or settings["cilin_path"]
        cilin_path = Path(path) if path else None
        classifier = Classifier(name, settings["options"], frequencies.Frequencies(**weights))
        return cls(classifier, _same_cilin(cilin_path, settings["cilin_sha256"]), cilin_path)

    def settings(self) -> dict[str, Any]:
        return _VERSIONS | {
            "cilin_sha256": self._cilin.digest,
            "cilin_path": self._cilin_path and str(self._cilin_path),
            "options": self.classifier.options,
        }

    def weights(self) -> Weights:
        return self.classifier.frequencies._asdict()

    def neighbours(self, mention: Mention) -> list[Unit]:
        before, after = sides(mention)
        return neighbours(tagged(before), tagged(after), self._cilin)

    def features(self, mentions: Sequence[Mention]) -> Array:
        units = (one for mention in mentions for one in self.neighbours(mention))
        return feature_ids(units).reshape(-1, len(NAMES))

    def encode(self, batch: Batch) -> "_Tagged":
        return _Tagged(self, batch)

    def fit(self, words: Sequence[EncodedWord]) -> list[Weights]:
        return [self.classifier.fit(one.senses[0].word, one.features, one.answers) for one in words]

    def score(self, groups: Sequence[tuple[Weights, Array]]) -> Scores:
        # A row at a time, since a matrix product's rounding varies with the batch.
        rows = [self.classifier.score(head, row[None])[0] for head, uses in groups for row in uses]
        return Scores(np.concatenate(rows))


class _Tagged(NamedTuple):
    method: PaperMethod
    batch: Batch

    def evidence(self, candidates: Candidates) -> Evidence:
        return jiebas_evidence(self.batch, candidates.users)

    def features(self, uses: Sequence[Ranges]) -> Array:
        return self.method.features([self.batch.mention(ranges, "") for ranges in uses])


def _taken_path(options: dict[str, Any], name: str) -> Path | None:
    value = options.pop(name, None)
    if not isinstance(value, str | os.PathLike | None):
        raise CiyiError(f"The option {name} can't be a {type(value).__name__}. Give a file's path.")
    return None if value is None else Path(value)


def _units(uses: Sequence[Mention], cilin: Cilin) -> Iterator[Unit]:
    """The training sentences as a corpus: each once, cut at its target as for its features."""
    for text, use in {use.line.folded: use for use in uses}.items():
        for part in (text[: use.start], text[use.start : use.end], text[use.end :]):
            yield from (unit(token, cilin) for token in tagged(part))


def _same_cilin(path: Path | None, digest: str) -> Cilin:
    mend = f"Set {_CILIN_VARIABLE} to the copy that it was trained with, or train it again."
    if path and not path.is_file():
        raise CiyiError(f"The model needs the Cilin file {path}, which is not there. {mend}")
    cilin = load_cilin(path)
    if cilin.digest != digest:
        where = path or "the WordSimilarity package"
        raise CiyiError(f"The Cilin in {where} is not the one that the model knows. {mend}")
    return cilin
