from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ciyi.tagging.lattice import best_path

SIZE = 6
LONGER = [(start, end) for start, end in combinations(range(SIZE + 1), 2) if end - start > 1]


@given(st.dictionaries(st.sampled_from(LONGER), st.integers(-5, 9)))
def test_the_path_and_its_leads_are_what_trying_every_path_gives(longer):
    scores = dict(sorted(({(at, at + 1): 0 for at in range(SIZE)} | longer).items()))
    cuts = (inner for n in range(SIZE) for inner in combinations(range(1, SIZE), n))
    paths = [path for inner in cuts if set(path := [*pairwise([0, *inner, SIZE])]) <= set(scores)]
    totals = [sum(map(scores.get, path)) for path in paths]

    rows, leads = best_path(*np.array([*scores]).T, np.array([*scores.values()]), SIZE)
    chosen = [[*scores][row] for row in rows]
    assert totals[paths.index(chosen)] == max(totals)
    for span, lead in zip(chosen, leads, strict=True):
        others = [total for path, total in zip(paths, totals, strict=True) if span not in path]
        assert lead == pytest.approx(max(totals) - max(others)) if others else lead > 1000
