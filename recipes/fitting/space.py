"""Learn the sense space and the gloss matcher.

Two linear maps are trained together, so that each use lands nearest to its own gloss.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from ciyi.methods.contextual import as_part
from ciyi.methods.heads import ridge
from ciyi.records import Array, Weights
from recipes.fitting.data import Inputs, load_data, validates
from recipes.fitting.parts import save_parts
from recipes.fitting.uses import WordVectors, word_vectors

_WIDTH = 256
_EPOCHS, _WORDS_PER_STEP, _RATE, _DROPOUT = 7, 32, 1e-3, 0.35
_SHARPNESS = 10
_OTHER_WORDS_WEIGHT = 1.5  # of the loss in which other words' glosses compete too
_USES_PER_SENSE = 24


class _Word(NamedTuple):
    uses: Array
    labels: Array
    glosses: Array

    def means(self) -> Array:
        return np.array(
            [self.uses[self.labels == n].mean(axis=0) for n in range(len(self.glosses))]
        )


def fit_space(output: Path, inputs: Inputs, encoded: Path) -> None:
    words = [*map(_sample, word_vectors(load_data(inputs), encoded).values())]
    space, matcher = ({n: a.astype(np.float16) for n, a in part.items()} for part in train(words))
    save_parts(output, as_part("space", space) | as_part("matcher", matcher))


def _sample(word: WordVectors) -> _Word:
    """A few uses of each sense, so that the commonest don't shape the whole space."""
    kept = [
        row for row, m in enumerate(word.marked) if not (m.is_real and validates(m.mention.line))
    ]
    rows = np.random.default_rng(0).permutation(kept)
    own = [rows[word.labels[rows] == sense][:_USES_PER_SENSE] for sense in range(len(word.senses))]
    return _Word(word.uses[np.concatenate(own)], word.labels[np.concatenate(own)], word.glosses)


def train(words: Sequence[_Word]) -> tuple[Weights, Weights]:
    means = np.concatenate([word.means() for word in words])
    glosses = np.concatenate([word.glosses for word in words])
    origin, gloss_origin = means.mean(axis=0), glosses.mean(axis=0)
    noise = np.concatenate([word.uses - word.means()[word.labels] for word in words])
    within = noise.T @ noise / len(noise)

    # Start from the closed-form answer: discriminant directions, and a regression into them.
    projection = _discriminant_directions(within, words)
    spread = (glosses - gloss_origin).var(axis=0).mean()
    matching = ridge(glosses - gloss_origin, (means - origin) @ projection, spread * len(glosses))
    centred = [w._replace(uses=w.uses - origin, glosses=w.glosses - gloss_origin) for w in words]
    projection, matching = _contrasted(centred, projection, matching)

    projection /= np.sqrt(np.trace(projection.T @ within @ projection))
    directions = (glosses - gloss_origin) @ matching
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    radius = np.vecdot((means - origin) @ projection, directions).mean(keepdims=True)
    space = {"origin": origin, "projection": projection}
    return space, {"origin": gloss_origin, "projection": matching, "radius": radius}


def _discriminant_directions(within: Array, words: Sequence[_Word]) -> Array:
    """Where senses of one word differ most, against how much one sense's uses do."""
    variances, axes = np.linalg.eigh(within)
    whitening = axes / np.sqrt(variances + variances.mean())
    gaps = np.concatenate([w.means() - w.means().mean(axis=0) for w in words]) @ whitening
    strengths, directions = np.linalg.eigh(gaps.T @ gaps / len(gaps))
    best = (whitening @ directions * np.maximum(strengths, 0) ** 0.25)[:, ::-1][:, :_WIDTH]
    return best / np.sqrt(np.trace(best.T @ within @ best))


def _contrasted(words: Sequence[_Word], *starts: Array) -> list[Array]:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    size = 0.013 / starts[0].std()  # the rate is chosen for weights of this size
    maps = [torch.tensor(size * start, dtype=torch.float32, requires_grad=True) for start in starts]
    steps = max(len(words) // _WORDS_PER_STEP, 3)
    optimiser = torch.optim.AdamW(maps, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, _EPOCHS * steps, pct_start=0.1)
    for _ in range(_EPOCHS):
        for chosen in np.array_split(random.permutation(len(words)), steps):
            batch = [words[index] for index in chosen]
            uses, labels, glosses = (
                torch.tensor(np.concatenate(part)) for part in zip(*batch, strict=True)
            )
            own = torch.block_diag(*(torch.ones(len(w.uses), len(w.glosses)) for w in batch))
            labels += own.argmax(dim=1)
            placed = [
                functional.normalize(functional.dropout(vectors, _DROPOUT) @ linear)
                for vectors, linear in zip((uses, glosses), maps, strict=True)
            ]
            scores = _SHARPNESS * placed[0] @ placed[1].T
            loss = functional.cross_entropy(scores.masked_fill(own == 0, -99), labels)
            optimiser.zero_grad()
            (loss + _OTHER_WORDS_WEIGHT * functional.cross_entropy(scores, labels)).backward()
            optimiser.step()
            schedule.step()
    return [linear.detach().numpy() for linear in maps]
