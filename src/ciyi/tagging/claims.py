"""How the user's words, labels and readings overrule the cut."""

from collections.abc import Sequence
from typing import NamedTuple

from ciyi.lexicon.layers import Lexicon
from ciyi.records import NOT_THE_WORD
from ciyi.tagging.candidates import CERTAIN_BONUS, Claim
from ciyi.tagging.senses import Ranker
from ciyi.tagging.tokens import Token
from ciyi.text import segmenter

# In log-odds. A term needs only ends that aren't inside other words.
_TERM_BONUS, _WORD_BONUS, _CHARACTER_BONUS = 6.0, 2.0, 0.0
_OTHER_NAME_BONUS = 3 * _TERM_BONUS  # a name that is listed as `-` beats the terms inside it


class Rulings(NamedTuple):
    claimed: list[Claim]
    refused: list[Claim]  # the user's sense `-` says that they are not the word


def rule_on(occurrences: Sequence[Claim], lexicon: Lexicon, ranker: Ranker) -> Rulings:
    judged = [c for c in occurrences if c.key in lexicon.corrected and c.key in lexicon.ambiguous]
    ranked = ranker.rank([Token(*one.ranges[0], one.key) for one in judged])
    answers = dict(zip(judged, ranked, strict=True))
    rulings = Rulings([], [])
    for claim in occurrences:
        answer = answers.get(claim)
        if answer and answer.ranking[0].sense.sense == NOT_THE_WORD:
            rulings.refused.append(claim)
        elif answer and answer.is_corrected:
            rulings.claimed.append(claim._replace(bonus=CERTAIN_BONUS))
        elif claim.key in lexicon.own and _is_other_name(claim.key, lexicon):
            rulings.claimed.append(claim._replace(bonus=_OTHER_NAME_BONUS))
        elif claim.key in lexicon.own or claim.key in lexicon.readings:
            rulings.claimed.append(_as_defined(claim))
    return rulings


def _is_other_name(key: str, lexicon: Lexicon) -> bool:
    senses = lexicon.entries[key].senses
    return len(key) > 2 and [sense.sense for sense in senses] == [NOT_THE_WORD]


def _as_defined(claim: Claim) -> Claim:
    """Two words often meet by chance to spell a common third: 个人 in 一个人. A longer term, or
    one that jieba has never seen, is there on purpose."""
    if len(claim.key) == 1:
        return claim._replace(bonus=_CHARACTER_BONUS, is_term=False)
    if len(claim.key) == 2 and segmenter.in_dictionary(claim.key):
        return claim._replace(bonus=_WORD_BONUS, is_term=False)
    return claim._replace(bonus=_TERM_BONUS)
