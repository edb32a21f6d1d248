"""Encode each word's material into the arrays that a method learns from."""

from collections.abc import Sequence

import numpy as np

from ciyi.methods.interface import Lesson, Method
from ciyi.progress import Progress, chunks, silent
from ciyi.records import Array
from ciyi.training.material import Material

_PER_BATCH = 500


def encode_lessons(
    method: Method, materials: Sequence[Material], progress: Progress = silent
) -> list[Lesson]:
    uses = [material.uses() for material in materials]
    spans = [span for word_uses in uses for _, span in word_uses]
    senses = [sense for material in materials for sense in material.senses.values()]
    features = _split(
        [method.features(part) for part in chunks(spans, _PER_BATCH, "Encoding", progress)],
        [len(word_uses) for word_uses in uses],
    )
    glosses = _split(
        [method.gloss_features(part) for part in chunks(senses, _PER_BATCH, "Glosses", progress)],
        [len(material.senses) for material in materials],
    )
    lessons = []
    for material, word_uses, rows, gloss_rows in zip(
        materials, uses, features, glosses, strict=True
    ):
        answers = [[name in use.senses for name in material.senses] for use, _ in word_uses]
        lessons.append(
            Lesson(
                senses=tuple(material.senses.values()),
                glosses=gloss_rows,
                features=rows,
                answers=np.array(answers, bool).reshape(len(word_uses), len(material.senses)),
                labelled=np.arange(len(word_uses)) >= len(word_uses) - len(material.labelled),
            )
        )
    return lessons


def _split(batches: list[Array], sizes: list[int]) -> list[Array]:
    rows = np.concatenate(batches) if batches else np.zeros((0, 0), np.float32)
    return np.split(rows, np.cumsum(sizes)[:-1]) if sizes else []
