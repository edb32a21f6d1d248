"""Encode every use that has a sense, and every gloss, once for the steps that follow."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ciyi.progress import chunks
from ciyi.records import Array, Sense
from recipes.fitting.data import MENTIONS_AT_ONCE, Data, Inputs, Marked, load_data, vectors_of
from recipes.fitting.parts import method_of


class WordVectors(NamedTuple):
    senses: list[Sense]
    glosses: Array
    marked: list[Marked]
    uses: Array
    labels: Array  # each use's sense, by its position


def encode_uses(output: Path, inputs: Inputs, encoder: Path) -> None:
    data, method = load_data(inputs), method_of(encoder)
    np.save(output / "uses.npy", vectors_of(method, [one.mention for one in data.with_senses]))
    senses = [sense for senses in _ambiguous(data).values() for sense in senses]
    glosses = np.concatenate([*map(method.gloss_features, chunks(senses, MENTIONS_AT_ONCE))])
    np.save(output / "glosses.npy", glosses.astype(np.float16))


def use_vectors(encoded: Path) -> Array:
    """A row for each of `Data.with_senses`."""
    return np.load(encoded / "uses.npy")


def word_vectors(data: Data, encoded: Path) -> dict[str, WordVectors]:
    """For each ambiguous word, in the lexicon's order."""
    uses, glosses = use_vectors(encoded), np.load(encoded / "glosses.npy").astype(np.float32)
    rows_of: dict[str, list[int]] = {}
    for row, one in enumerate(data.with_senses):
        rows_of.setdefault(one.mention.key, []).append(row)
    words, first = {}, 0
    for key, senses in _ambiguous(data).items():
        marked, slugs = [data.with_senses[row] for row in rows_of[key]], [s.sense for s in senses]
        labels = np.array([slugs.index(one.label) for one in marked])
        own = glosses[first : (first := first + len(senses))]
        words[key] = WordVectors(senses, own, marked, uses[rows_of[key]].astype(np.float32), labels)
    return words


def _ambiguous(data: Data) -> dict[str, list[Sense]]:
    return {key: senses for key, senses in data.senses.items() if len(senses) > 1}
