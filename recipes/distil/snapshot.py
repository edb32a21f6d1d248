"""All that distilling takes from the rest of the build: its text, and base's projection."""

import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ciyi.methods.gloss import gloss_window
from ciyi.text.line import Line
from ciyi.text.targets import locate
from recipes.distil.shards import PROJECTION, WINDOWS
from recipes.fitting.data import Data, Inputs, load_data
from recipes.fitting.parts import method_of

_SHORTEST_WINDOW = 4


def take_snapshot(output: Path, inputs: Inputs, base: Path, space: Path) -> None:
    windows = sorted({w for w in _windows(load_data(inputs)) if len(w) >= _SHORTEST_WINDOW})
    random.Random(0).shuffle(windows)  # so that every shard is a fair sample
    (output / WINDOWS).write_bytes("\n".join(windows).encode())
    np.save(output / PROJECTION, method_of(base, space).space[1].astype(np.float32))


def _windows(data: Data) -> Iterator[str]:
    """The student must encode glosses and examples as well as running text."""
    senses = [sense for own in data.senses.values() for sense in own]
    yield from map(gloss_window, senses)
    examples = [locate(one, sense.word).text for sense in senses for one in sense.examples]
    # `labels` has already dropped the sentences that a public test set shares.
    real = [one.text for one in data.labels.sentences.values() if not one.held_out]
    for line in map(Line, examples + real):
        yield from (line.folded[window.start : window.end] for window in line.windows)
