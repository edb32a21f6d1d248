"""The words that keep a word company, scored by logDice.

logDice needs each word's frequency in the whole corpus, most of which is never encoded. So these
words are jieba's, or the user's own tokens, both near the word and elsewhere.
"""

import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

import rjieba

from ciyi.corpus.concordance.uses import SENTENCE_ENDS, Use
from ciyi.records import Ranges
from ciyi.text.folding import fold

_WINDOW = 5  # words on each side, within the sentence
_FEWEST_TOGETHER = 2


class Collocate(NamedTuple):
    word: str
    together: int  # the uses that have it nearby
    frequency: int  # in the corpus
    log_dice: float


def with_neighbours(
    text: str, uses: Sequence[Ranges], cuts: Iterable[int] | None = None
) -> tuple[list[str], list[tuple[str, ...]]]:
    """A line's words other than the `uses`, and those near each use. `cuts` are the user's."""
    own = {start for ranges in uses for start, _ in ranges}
    bounds = {0, len(text), *(at for ranges in uses for part in ranges for at in part)}
    tokens: list[str] = []
    position = {}
    for start, end in pairwise(sorted(bounds.union(cuts or ()))):
        if start in own:
            position[start] = len(tokens)
            tokens.append("")
            continue
        piece = fold(text[start:end])
        pieces = rjieba.cut(piece) if cuts is None else [piece]
        tokens += (sys.intern(t) for t in pieces if _is_word(t) or t in SENTENCE_ENDS)
    near = [_around(tokens, position[ranges[0][0]], position[ranges[-1][0]]) for ranges in uses]
    return [*filter(_is_word, tokens)], near


def cuts_of(tokens: Iterable[str]) -> list[int]:
    return [*accumulate(map(len, tokens))]


def collocates(uses: Sequence[Use], frequencies: Mapping[str, int]) -> list[Collocate]:
    """The strongest first."""
    found = []
    for word, times in Counter(word for use in uses for word in use.neighbours).items():
        # One occurrence of it may lie near two uses.
        if (together := min(times, frequency := frequencies[word])) >= _FEWEST_TOGETHER:
            score = 14 + math.log2(2 * together / (len(uses) + frequency))
            found.append(Collocate(word, together, frequency, score))
    return sorted(found, key=lambda one: (-one.log_dice, one.word))


def _around(tokens: Sequence[str], first: int, last: int) -> tuple[str, ...]:
    sides = tokens[max(first - _WINDOW, 0) : first][::-1], tokens[last + 1 : last + 1 + _WINDOW]
    near = [t for side in sides for t in takewhile(lambda t: not t or _is_word(t), side)]
    return tuple(dict.fromkeys(filter(_is_word, [*near, *tokens[first:last]])))


def _is_word(token: str) -> bool:
    return token.isalpha() or any(map(str.isalnum, token))
