"""Learn the sense space and the gloss matcher from the lexicon: python -m tools.train_matcher

Two linear maps are trained together, so that each example lands nearest to its own gloss.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from ciyi.encoder.run import mean_vectors
from ciyi.formats.sources import read_dataset
from ciyi.methods.contextual import Contextual
from ciyi.methods.gloss import gloss_vectors
from ciyi.methods.heads import ridge
from ciyi.records import Array, Weights
from ciyi.training.material import gather
from recipes.wordlist.files import lexicon_files
from tools.shipped import chosen_encoders, replace_part, shipped_method

_WIDTH = 256
_EPOCHS, _WORDS_PER_STEP, _RATE, _DROPOUT = 10, 32, 1e-3, 0.35
_SHARPNESS = 10
_OTHER_WORDS_WEIGHT = 1.5  # of the loss in which other words' glosses compete too
_VALIDATION_SHARE = 0.1


class WordVectors(NamedTuple):
    uses: Array
    labels: Array
    glosses: Array

    def means(self) -> Array:
        return np.array(
            [self.uses[self.labels == n].mean(axis=0) for n in range(len(self.glosses))]
        )


def lexicon_vectors(method: Contextual) -> list[WordVectors]:
    words = []
    for path in lexicon_files():
        materials = [m for m in gather(read_dataset([path]), {}).values() if len(m.senses) > 1]
        contexts = [[span.context() for _, span in material.uses()] for material in materials]
        vectors = method.encoder.encode(c.window for own in contexts for c in own)
        for material, own in zip(materials, contexts, strict=True):
            senses = list(material.senses.values())
            labels = np.repeat(range(len(senses)), [len(sense.examples) for sense in senses])
            glosses = gloss_vectors(method.encoder, senses)
            words.append(WordVectors(mean_vectors(own, vectors), labels, glosses))
    return words


def train(words: Sequence[WordVectors]) -> tuple[Weights, Weights]:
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


def _discriminant_directions(within: Array, words: Sequence[WordVectors]) -> Array:
    """Where senses of one word differ most, against how much one sense's uses do."""
    variances, axes = np.linalg.eigh(within)
    whitening = axes / np.sqrt(variances + variances.mean())
    gaps = np.concatenate([w.means() - w.means().mean(axis=0) for w in words]) @ whitening
    strengths, directions = np.linalg.eigh(gaps.T @ gaps / len(gaps))
    best = (whitening @ directions * np.maximum(strengths, 0) ** 0.25)[:, ::-1][:, :_WIDTH]
    return best / np.sqrt(np.trace(best.T @ within @ best))


def _contrasted(words: Sequence[WordVectors], *starts: Array) -> list[Array]:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    size = 0.013 / starts[0].std()  # the rate is chosen for weights of this size
    maps = [torch.tensor(size * start, dtype=torch.float32, requires_grad=True) for start in starts]
    steps = len(words) // _WORDS_PER_STEP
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


def _accuracy(words: Sequence[WordVectors], space: Weights, matcher: Weights) -> float:
    right = []
    for uses, labels, glosses in words:
        directions = (glosses - matcher["origin"]) @ matcher["projection"]
        scores = (uses - space["origin"]) @ space["projection"] @ directions.T
        right += list((scores / np.linalg.norm(directions, axis=1)).argmax(axis=1) == labels)
    return float(np.mean(right))


def main(encoder: str) -> None:
    words = lexicon_vectors(shipped_method(encoder))
    held = np.random.default_rng(0).random(len(words)) < _VALIDATION_SHARE
    trial = train([word for word, is_held in zip(words, held, strict=True) if not is_held])
    accuracy = _accuracy([words[index] for index in np.flatnonzero(held)], *trial)
    print(f"{encoder}: glosses alone place {accuracy:.1%} of held-out words' examples")
    for part, arrays in zip(("space", "matcher"), train(words), strict=True):
        replace_part(
            encoder, part, {name: array.astype(np.float16) for name, array in arrays.items()}
        )


if __name__ == "__main__":
    for name in chosen_encoders(__doc__):
        main(name)
