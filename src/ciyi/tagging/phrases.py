"""The dictionary phrases that hold the words of a cut: 打电话 for 打 and 电话."""

from collections.abc import Sequence

import numpy as np

from ciyi.tagging.candidates import LEXICON, NAME, ORDINARY, PHRASE, Listed
from ciyi.tagging.tokens import Token


def phrases_around(
    tokens: Sequence[Token], listed: Listed, size: int
) -> dict[int, tuple[int, int]]:
    """For each place in one, the longest entry that is made of several whole tokens."""
    token_at = np.full((2, size), -1)  # the token that starts at a place, and the one that ends
    token_at[0, [token.start for token in tokens]] = range(len(tokens))
    token_at[1, [token.end for token in tokens]] = range(len(tokens))
    starts, ends, lists = listed
    first, last = token_at[0, starts], token_at[1, ends]
    # Two characters that the cut kept apart have mostly met by chance, as in 得/了/冠军.
    is_meant = (lists & PHRASE > 0) | ((ends - starts > 2) & (lists & LEXICON == 0))
    rows = np.flatnonzero(
        (first >= 0) & (last > first) & is_meant & (lists & (ORDINARY | NAME) > 0)
    )
    around: dict[int, tuple[int, int]] = {}
    spans = zip(starts[rows].tolist(), ends[rows].tolist(), strict=True)
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if around.keys().isdisjoint(range(start, end)):
            around |= dict.fromkeys(range(start, end), (start, end))
    return around
