"""All that distilling takes from the rest of the build: its text, and base's projection."""

import random
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from ciyi.methods.gloss import gloss_window
from ciyi.text.line import Line
from ciyi.text.windows import Window
from recipes.distil.shards import PROJECTION, WINDOWS
from recipes.fitting.data import Data, Inputs, load_data
from recipes.fitting.parts import method_of

_SHORTEST_WINDOW = 4


def take_snapshot(output: Path, inputs: Inputs, base: Path, space: Path, characters: float) -> None:
    """It has all the text that the build encodes anyway, and more of the sources, at random, up
    to so many `characters`."""
    data = load_data(inputs)
    # `labels` has already dropped the sentences that a public test set shares.
    real = [one.text for one in data.labels.sentences.values() if not one.held_out]
    random.Random(0).shuffle(real)
    chosen = set(_fitted_windows(data))
    size = sum(map(len, chosen))
    for line in map(Line, real):
        if size >= characters:
            break
        fresh = set(_texts(line, line.windows)) - chosen
        chosen |= fresh
        size += sum(map(len, fresh))
    windows = sorted(window for window in chosen if len(window) >= _SHORTEST_WINDOW)
    random.Random(0).shuffle(windows)  # so that every shard is a fair sample
    (output / WINDOWS).write_bytes("\n".join(windows).encode())
    np.save(output / PROJECTION, method_of(base, space).space[1].astype(np.float32))


def _fitted_windows(data: Data) -> Iterator[str]:
    """The student must encode glosses and examples as well as running text."""
    yield from (gloss_window(sense) for own in data.senses.values() for sense in own)
    for mention, _, _ in data.marked:
        yield from _texts(mention.line, mention.windows)
    for line in (data.line(cut.sentence.text) for cut in data.labels.cuts()):
        yield from _texts(line, line.windows)


def _texts(line: Line, windows: Iterable[Window]) -> Iterator[str]:
    return (line.folded[window.start : window.end] for window in windows)
