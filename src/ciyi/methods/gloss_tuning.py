"""Tune the gloss matcher to a user's own glosses, where plenty of them have labelled uses."""

from collections.abc import Sequence

import numpy as np

from ciyi.methods import heads
from ciyi.methods.gloss import Expectation
from ciyi.records import Array
from ciyi.tagging.method import EncodedWord

FEWEST_WORDS = 100

_GROUPS = 4
_PENALTY = 6.0  # times a gloss contrast's mean squared length


def tuned(words: Sequence[EncodedWord], expectations: Sequence[Expectation]) -> list[Expectation]:
    """Each word's expectation, corrected by how the matcher erred on the other words.

    A word's own labels are left out, since its head will learn from them next.
    """
    glossed = [index for index, word in enumerate(words) if np.any(word.glosses, axis=1).all()]
    teachers = [index for index in glossed if words[index].labelled.any()]
    result = list(expectations)
    if len(teachers) < FEWEST_WORDS:
        return result
    contrasts = {index: words[index].glosses - words[index].glosses.mean(0) for index in glossed}
    penalty = _PENALTY * float(
        np.mean([np.vecdot(rows, rows).mean() for rows in contrasts.values()])
    )
    errors: dict[int, tuple[Array, Array]] = {}
    for index in teachers:
        centre, senses, trust = heads.place(words[index], expectations[index])
        missed = senses - centre - expectations[index].offsets
        errors[index] = contrasts[index] * trust[:, None], missed * trust[:, None]
    for group in range(_GROUPS):
        own = set(glossed[group::_GROUPS])
        if not (others := [errors[index] for index in teachers if index not in own]):
            continue
        inputs, targets = map(np.concatenate, zip(*others, strict=True))
        correction = heads.ridge(inputs, targets, penalty)
        for index in own:
            offsets = expectations[index].offsets + contrasts[index] @ correction
            result[index] = expectations[index]._replace(offsets=offsets)
    return result
