"""Fit a head over the readings of each polyphone, to its labelled uses and its senses' uses."""

from pathlib import Path

import numpy as np

from ciyi.methods.contextual import as_part
from ciyi.methods.reading_heads import packed
from ciyi.records import Array
from ciyi.text.pinyin import spelled, syllables_of
from recipes.fitting.data import Inputs, load_data, vectors_of
from recipes.fitting.logistic import correction
from recipes.fitting.parts import method_of, save_parts
from recipes.fitting.text import labelled_readings, readings_of
from recipes.fitting.uses import use_vectors

_PENALTY, _BIAS_FREEDOM = 0.01, 0.02
_WRITTEN_EMPHASIS = 0.3  # written examples have rare readings far more often than text has
_MOST_USES = 600


def fit_readings(output: Path, inputs: Inputs, encoder: Path, encoded: Path) -> None:
    data = load_data(inputs)
    uses: dict[str, list[tuple[Array, str, float]]] = {}
    real = list(labelled_readings(data))
    vectors = vectors_of(method_of(encoder), [mention for mention, _ in real]) if real else ()
    for (mention, reading), vector in zip(real, vectors, strict=True):
        uses.setdefault(mention.key, []).append((vector, reading, 1.0))
    of_senses = use_vectors(encoded)
    for marked, vector in zip(data.with_senses, of_senses, strict=True):
        reading = spelled(syllables_of(data.sense_of(marked).pinyin))
        if reading in readings_of(marked.mention.key):
            emphasis = 1.0 if marked.is_real else _WRITTEN_EMPHASIS
            uses.setdefault(marked.mention.key, []).append((vector, reading, emphasis))

    spread = np.sqrt(of_senses[::10].astype(np.float32).var(axis=0).sum())
    readings, weights, biases = {}, [], []
    for key, own in uses.items():
        vectors, names, emphasis = map(np.array, zip(*own[:_MOST_USES], strict=True))
        found, labels = np.unique(names, return_inverse=True)
        if len(found) > 1:
            prior = np.log(np.bincount(labels, emphasis))
            scores = np.tile(prior, (len(labels), 1))
            added, bias = correction(
                vectors / spread, labels, scores, emphasis, _PENALTY, _BIAS_FREEDOM
            )
            readings[key] = found.tolist()
            weights.append(added / spread)
            biases.append(bias + prior)
    save_parts(
        output, as_part("readings", packed(readings, *map(np.concatenate, (weights, biases))))
    )
