"""Calibrate the heads' scales, and fit the built-in heads to the examples and the real uses."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import safetensors.numpy

from ciyi.methods import heads
from ciyi.methods.contextual import Contextual, as_part
from ciyi.methods.gloss import Matcher
from ciyi.records import Array, Weights
from ciyi.tagging.method import EncodedWord, softmax
from recipes.fitting.data import EXAMPLE, RANDOM, Inputs, Marked, load_data, validates
from recipes.fitting.logistic import correction
from recipes.fitting.parts import method_of, save_parts
from recipes.fitting.uses import WordVectors, word_vectors

HEADS = "heads.safetensors"

_GLOSS_SCALE = 0.7  # of the examples': glosses alone are less sure
_PRIORS, _SCALES = (0.4, 0.5, 0.6, 0.7, 0.8), np.geomspace(3, 12, 25)
_ODD_SHARE = 0.03  # of real uses lie past the distance at which a use counts as odd
_SHARE_WORTH = 10  # a writer's shares count as this many random uses
_PENALTY, _BIAS_FREEDOM, _EXAMPLE_EMPHASIS = 0.15, 0.1, 0.25


def calibrate(output: Path, inputs: Inputs, encoder: Path, encoded: Path, space: Path) -> None:
    """The scales under which heads from entries alone, as a user's are, best predict real uses."""
    method = method_of(encoder, space)
    matcher, unit = Matcher(method.part("matcher")), heads.Scales(_GLOSS_SCALE, 1, 0, 0)
    evidence, priors, answers, distances = [], [], [], []
    for word in _projected(method, word_vectors(load_data(inputs), encoded).values()):
        if (tested := _chosen(word, lambda one: one.draw == RANDOM)).any():
            taught = _encoded(word, _chosen(word, lambda one: one.draw == EXAMPLE))
            head = heads.fit(taught, matcher.expect(word.glosses), unit)
            scores, distance = heads.score([(head, word.uses[tested])])
            evidence.append(scores.reshape(tested.sum(), -1))
            priors.append(np.log(heads.prior(word.senses)))
            answers.append(word.labels[tested])
            distances.append(distance)
    table = _padded(evidence, -1e3)
    shares = _padded([np.tile(p, (len(e), 1)) for p, e in zip(priors, evidence, strict=True)], 0)
    prior, scale = min(
        product(_PRIORS, _SCALES),
        key=lambda pair: _loss(pair[1] * table + pair[0] * shares, np.concatenate(answers)),
    )
    odd = np.quantile(np.concatenate(distances), 1 - _ODD_SHARE)
    scales = heads.Scales(_GLOSS_SCALE * scale, scale, prior, odd)
    print(f"  {scales}")
    save_parts(output, as_part("scales", scales._asdict()))


def fit_heads(output: Path, inputs: Inputs, encoded: Path, *parts: Path) -> None:
    method = method_of(*parts)
    matcher = Matcher(method.part("matcher"))
    words = _projected(method, word_vectors(load_data(inputs), encoded).values())
    fitted = [fit(word, np.ones(len(word.uses), bool), matcher, method.scales) for word in words]
    joined = {part: np.concatenate([head[part] for head in fitted]) for part in fitted[0]}
    (output / HEADS).write_bytes(safetensors.numpy.save(joined))
    print(f"  Held out, {validated(words, matcher, method.scales)}")


def fit(word: WordVectors, chosen: Array, matcher: Matcher, scales: heads.Scales) -> Weights:
    """The head that `train` makes, with shares counted on random uses; then refined on real
    uses, which unlike examples have each sense as often as text has."""
    is_real = _chosen(word, lambda one: one.is_real) & chosen
    counted = word.labels[_chosen(word, lambda one: one.draw == RANDOM) & chosen]
    encoded = _encoded(word, chosen)
    if is_real.any():
        shares = _SHARE_WORTH * heads.prior(word.senses) + np.bincount(
            counted, minlength=len(word.senses)
        )
        shares /= shares.sum()
        senses = (
            replace(s, share=100 * share) for s, share in zip(word.senses, shares, strict=True)
        )
        encoded = replace(encoded, senses=tuple(senses))
    head = heads.fit(encoded, matcher.expect(word.glosses), scales)
    if not is_real.any():
        return head
    weights, is_real = heads.restored(head, "weights"), is_real[chosen]
    scores = encoded.features @ weights.T + head["bias"]
    scores[~is_real] -= scales.prior * np.log(shares)
    emphasis = np.where(is_real, 1, _EXAMPLE_EMPHASIS)
    added, bias = correction(
        encoded.features, word.labels[chosen], scores, emphasis, _PENALTY, _BIAS_FREEDOM
    )
    return (
        head
        | heads.quantised("weights", weights + added)
        | {"bias": (head["bias"] + bias).astype(np.float32)}
    )


def validated(words: Sequence[WordVectors], matcher: Matcher, scales: heads.Scales) -> str:
    """How heads that are fitted without the validating sentences do on the random ones."""
    scores, answers = [], []
    for word in words:
        held = _chosen(word, lambda one: one.is_real and validates(one.mention.line))
        if (tested := held & _chosen(word, lambda one: one.draw == RANDOM)).any():
            head = fit(word, ~held, matcher, scales)
            scores.append(heads.score([(head, word.uses[tested])]).senses.reshape(tested.sum(), -1))
            answers.append(word.labels[tested])
    if not scores:
        return "there is no use"
    table, right = _padded(scores, -1e3), np.concatenate(answers)
    accuracy, confidence = np.mean(table.argmax(axis=1) == right), softmax(table).max(axis=1).mean()
    return f"{accuracy:.2%} of {len(right)} senses are right, at a confidence of {confidence:.2%}"


def _projected(method: Contextual, words: Sequence[WordVectors]) -> list[WordVectors]:
    origin, projection = method.space
    return [word._replace(uses=(word.uses - origin) @ projection) for word in words]


def _chosen(word: WordVectors, condition: Callable[[Marked], bool]) -> Array:
    return np.array([*map(condition, word.marked)])


def _encoded(word: WordVectors, chosen: Array) -> EncodedWord:
    answers = np.eye(len(word.senses), dtype=bool)[word.labels]
    labelled = _chosen(word, lambda one: one.draw != EXAMPLE)
    return EncodedWord(tuple(word.senses), word.uses, answers, labelled, word.glosses).with_uses(
        chosen
    )


def _padded(tables: Sequence[Array], filler: float) -> Array:
    width = max(table.shape[1] for table in tables)
    return np.concatenate(
        [np.pad(t, ((0, 0), (0, width - t.shape[1])), constant_values=filler) for t in tables]
    )


def _loss(scores: Array, answers: Array) -> float:
    """The floor forgives a wrong label."""
    return float(-np.log(softmax(scores)[np.arange(len(answers)), answers] + 2e-3).mean())
