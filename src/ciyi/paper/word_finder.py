"""The paper's methods have no encoder, so they find words by jieba's cut alone."""

from collections.abc import Sequence

import numpy as np

from ciyi.tagging.candidates import Claim
from ciyi.tagging.method import Evidence
from ciyi.tagging.tokens import NAME_KINDS
from ciyi.text import segmenter
from ciyi.text.batch import Batch

_SURE = 4.0  # log-odds
_NAME_TAGS = {"nrt": "person", "ns": "place", "nt": "organisation"}
_IDIOM_TAG = "i"


def jiebas_evidence(batch: Batch, claims: Sequence[Claim]) -> Evidence:
    gaps = np.full(len(batch.text), -_SURE)
    names = np.full((len(batch.text), len(NAME_KINDS)), -_SURE)
    token_at: list[segmenter.Token] = []
    for token in segmenter.tokens(batch.text):
        gaps[token.start] = _SURE
        token_at += [token] * (token.end - token.start)
        if token.tag in _NAME_TAGS:
            names[token.start : token.end, NAME_KINDS.index(_NAME_TAGS[token.tag])] = 1
    believed = []
    for claim in claims:
        ((start, end),) = claim.ranges
        if claim.is_certain:
            believed.append(claim)
        elif chance := _chance(batch.text, start, end, token_at[start], token_at[end - 1]):
            bonus = 3 * _SURE * chance * (end - start)
            believed.append(claim._replace(bonus=bonus, is_term=True))
    return Evidence(gaps, names, believed)


def _chance(
    text: str, start: int, end: int, first: segmenter.Token, last: segmenter.Token
) -> float:
    """Near 1 for a token, less for a word inside a phrase, and 0 for the rest."""
    word, rest = text[start:end], (text[first.start : start], text[end : last.end])
    if first != last:  # jieba would have joined a word that it knows
        return 0.0 if segmenter.in_dictionary(word) or any(rest) else 1.0
    if not any(rest):
        return 0.9
    return 0.8 * (first.tag not in (*_NAME_TAGS, _IDIOM_TAG) and _is_phrase(word, *rest))


def _is_phrase(word: str, before: str, after: str) -> bool:
    """True of 打电话 and 老中医, but not of 打算 or 科学家."""
    rest = before or after
    is_suffix = len(word) == 1 and bool(before)
    if (before and after) or is_suffix or len(word + rest) < 3:
        return False
    return len(rest) == 1 or segmenter.in_dictionary(rest)
