from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ciyi.tagging.lattice import Lattice

SIZE = 6
LONGER = [(start, end) for start, end in combinations(range(SIZE + 1), 2) if end - start > 1]


SPANS = st.sampled_from(LONGER)


def every_path(longer):
    scores = dict(sorted(({(at, at + 1): 0 for at in range(SIZE)} | longer).items()))
    cuts = (inner for n in range(SIZE) for inner in combinations(range(1, SIZE), n))
    paths = [path for inner in cuts if set(path := (*pairwise([0, *inner, SIZE]),)) <= set(scores)]
    lattice = Lattice(*np.array([*scores]).T, np.array([*scores.values()]), SIZE)
    return [*scores], {path: sum(map(scores.get, path)) for path in paths}, lattice


def check_lead(lead, totals, gives_it):
    others = [total for path, total in totals.items() if not any(map(gives_it, path))]
    assert lead == pytest.approx(max(totals.values()) - max(others)) if others else lead > 1000


@given(st.dictionaries(SPANS, st.integers(-5, 9)))
def test_the_path_and_its_leads_are_what_trying_every_path_gives(longer):
    spans, totals, lattice = every_path(longer)
    chosen = tuple(spans[row] for row in lattice.path)
    assert totals[chosen] == max(totals.values())
    for span, lead in zip(chosen, lattice.leads(), strict=True):
        check_lead(lead, totals, span.__eq__)


@given(st.dictionaries(SPANS, st.integers(-5, 9)), st.sets(SPANS), SPANS)
def test_a_path_that_gives_the_same_word_is_no_rival(longer, opening, word):
    def gives_it(span):
        return span == word or (span in opening and span[0] <= word[0] and word[1] <= span[1])

    spans, totals, lattice = every_path(longer | {word: 7})
    if any(gives_it(spans[row]) for row in lattice.path):
        opens = np.array([span in opening for span in spans])
        check_lead(lattice.lead(*word, opens), totals, gives_it)
