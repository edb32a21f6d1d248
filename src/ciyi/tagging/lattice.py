"""The best path through a batch's overlapping spans, and by how much each of its spans wins."""

import numpy as np

from ciyi.records import Array
from ciyi.text.batch import ranges_of

_STEPS = 1000  # scores are whole thousandths, whose sums don't depend on what came before
_NEVER = -(2**60)


def best_path(starts: Array, ends: Array, scores: Array, size: int) -> tuple[Array, Array]:
    """The rows of the spans that best cover `size` places, and each one's lead over the best
    path without it. The spans are distinct, in order of start, and some path must exist."""
    whole = np.round(scores * _STEPS).astype(np.int64)
    spans = list(zip(starts.tolist(), ends.tolist(), whole.tolist(), strict=True))
    before, after = [0] + [_NEVER] * size, [_NEVER] * size + [0]
    next_row = [0] * size
    for start, end, score in spans:
        if (total := before[start] + score) > before[end]:
            before[end] = total
    for row in range(len(spans) - 1, -1, -1):
        start, end, score = spans[row]
        if (total := after[end] + score) > after[start]:
            after[start], next_row[start] = total, row
    path, place = [], 0
    while place < size:
        path.append(next_row[place])
        place = spans[path[-1]][1]

    # Any other path covers a span's first character with some other span.
    losses = after[0] - (np.array(before)[starts] + whole + np.array(after)[ends])
    losses[path] = -_NEVER
    least = np.full(size, -_NEVER)
    np.minimum.at(least, ranges_of(starts, ends), np.repeat(losses, ends - starts))
    return np.array(path), np.minimum(least[starts[path]] / _STEPS, 1e6)
