"""Train the word finder on model-labelled word boundaries: python -m tools.train_finder"""

import csv
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from ciyi.encoder.run import Encoder
from ciyi.methods.finder import CLUES, clues
from ciyi.progress import chunks
from ciyi.records import Array, Weights
from ciyi.text.folding import fold
from ciyi.text.line import Line, Span
from ciyi.text.targets import locate
from tools import public_text
from tools.lexicon.files import lexicon_files, read_words
from tools.shipped import chosen_encoders, replace_part, shipped_method

BOUNDARIES = Path(__file__).parent / "boundaries.tsv"

_HIDDEN, _PENALTY, _EPOCHS = 64, 0.02, 12
_VALIDATION_SHARE = 0.08
_EXAMPLES_PER_SENSE = 1


class Labelled(NamedTuple):
    window: str
    gaps: dict[int, bool]  # an offset, and whether one word ends there


def cut_sentences() -> Iterator[Labelled]:
    with BOUNDARIES.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            ends = np.cumsum([int(length) for length in row["word_lengths"].split()])
            line = fold(public_text.lines(row["source"])[int(row["line"]) - 1])
            window = line[int(row["start"]) :][: ends[-1]]
            yield Labelled(window, {gap: gap in ends for gap in range(1, len(window))})


def lexicon_marks() -> Iterator[Labelled]:
    """A marked word's ends are boundaries and its inside isn't, for rare words too."""
    for path in lexicon_files():
        for sense in (sense for senses in read_words(path).values() for sense in senses):
            for text, *place in map(locate, sense.examples[-_EXAMPLES_PER_SENSE:]):
                window, start, end = Span(Line(text), *place).context()
                gaps = range(max(start, 1), min(end + 1, len(window)))
                yield Labelled(window, {gap: gap in (start, end) for gap in gaps})


def gap_table(encoder: Encoder, labelled: Sequence[Labelled]) -> tuple[Array, Array]:
    """A row for each gap: the vector and the clues of the characters on its two sides."""
    rows = []
    for batch in chunks(labelled, 1000):
        vectors = encoder.encode(window for window, _ in batch)
        for window, gaps in batch:
            sides = np.hstack(
                [vectors[window], np.eye(CLUES, dtype=np.float32)[clues(window)].sum(1)]
            )
            after = np.array(list(gaps), int)
            rows.append(np.hstack([sides[after - 1], sides[after]]))
    return np.concatenate(rows), np.array([cut for _, gaps in labelled for cut in gaps.values()])


def train(encoder: Encoder) -> Weights:
    sentences = list(cut_sentences())
    kept_out = int(_VALIDATION_SHARE * len(sentences))
    inputs, cuts = gap_table(encoder, [*sentences[kept_out:], *lexicon_marks()])
    width = inputs.shape[1] // 2 - CLUES
    # Centred, and with the vectors scaled down so that the few clues weigh as much.
    centre = inputs.mean(axis=0)
    scale = np.tile(
        np.r_[np.full(width, 4 / np.sqrt(inputs[:9999, :width].var(0).sum())), np.ones(CLUES)], 2
    )
    inputs -= centre
    inputs *= scale
    network = MLPClassifier((_HIDDEN,), alpha=_PENALTY, max_iter=_EPOCHS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(inputs, cuts)
    inputs, cuts = gap_table(encoder, sentences[:kept_out])
    print(f"{network.score((inputs - centre) * scale, cuts):.2%} of held-out gaps are right")

    first = network.coefs_[0] * scale[:, None]
    sides = np.hstack(np.split(first, 2))
    # A character has exactly one of the last two clues, so they can carry the hidden bias.
    sides[-2:, :_HIDDEN] += network.intercepts_[0] - centre @ first
    output, bias = network.coefs_[1][:, 0], network.intercepts_[1]
    weights = {"vectors": sides[:width], "clues": sides[width:], "output": output, "bias": bias}
    return {name: array.astype(np.float16) for name, array in weights.items()}


if __name__ == "__main__":
    for name in chosen_encoders(__doc__):
        replace_part(name, "finder", train(shipped_method(name).encoder))
