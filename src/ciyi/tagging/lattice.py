"""The best path through a batch's overlapping spans, and by how much it beats its rivals."""

import numpy as np

from ciyi.records import Array
from ciyi.text.batch import ranges_of

_STEPS = 1000  # scores are whole thousandths, whose sums don't depend on what came before
_NEVER = -(2**60)
_NO_RIVAL = 1e6


class Lattice:
    """Distinct spans, in order of start, of which some path must cover `size` places."""

    def __init__(self, starts: Array, ends: Array, scores: Array, size: int) -> None:
        whole = np.rint(scores * _STEPS).astype(np.int64)
        firsts, lasts, steps = starts.tolist(), ends.tolist(), whole.tolist()
        before, after = [0] + [_NEVER] * size, [_NEVER] * size + [0]
        next_row = [0] * size
        for start, end, score in zip(firsts, lasts, steps, strict=True):
            if (total := before[start] + score) > before[end]:
                before[end] = total
        for row in range(len(steps) - 1, -1, -1):
            if (total := after[lasts[row]] + steps[row]) > after[start := firsts[row]]:
                after[start], next_row[start] = total, row
        path, place = [], 0
        while place < size:
            path.append(next_row[place])
            place = lasts[path[-1]]

        self.starts, self.ends, self._size = starts, ends, size
        self.path = np.array(path)  # the rows of the spans that cover the places best
        # How far behind the best path through each other span is.
        self._losses = (
            after[0] - np.array(before)[starts] - whole - np.array(after)[ends]
        ) / _STEPS
        self._losses[self.path] = _NO_RIVAL
        self._longest = int((ends - starts).max())

    def leads(self) -> Array:
        """Of each span of the path, over the best path without it."""
        # Any other path covers a span's first character with some other span.
        least = np.full(self._size, _NO_RIVAL)
        places = ranges_of(self.starts, self.ends)
        np.minimum.at(least, places, self._losses.repeat(self.ends - self.starts))
        leads: Array = least[self.starts[self.path]]
        return leads

    def lead(self, start: int, end: int, opens: Array) -> float:
        """Of a word that the path gives, over the best path that doesn't. The spans that `opens`
        marks give the word too, if they hold it."""
        near = slice(*self.starts.searchsorted([start - self._longest, start + 1]))
        starts, ends = self.starts[near], self.ends[near]
        gives_it = np.where(opens[near], ends >= end, (starts == start) & (ends == end))
        return float(self._losses[near].min(where=(ends > start) & ~gives_it, initial=_NO_RIVAL))
