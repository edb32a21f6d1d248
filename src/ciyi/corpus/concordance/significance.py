"""Tests of whether the parts of a corpus differ."""

import math
from typing import NamedTuple

import numpy as np

from ciyi.records import Array

_FEWEST_EXPECTED = 5  # in a cell, for the chi-squared distribution to hold
_DRAWS, _DRAWS_FOR_MANY_CELLS, _MANY_CELLS = 9_999, 999, 500


class ShareTest(NamedTuple):
    """Pearson's chi-squared test that the senses' shares are the same in all groups."""

    chi_squared: float
    degrees_of_freedom: int
    p: float
    cramers_v: float
    is_simulated: bool  # p is from random tables with the same totals, as some counts are small


class RateTest(NamedTuple):
    """The log-likelihood test that one sense is as frequent in all groups."""

    g_squared: float
    degrees_of_freedom: int
    p: float


def share_test(counts: Array) -> ShareTest | None:
    """`counts` has a row for each group and a column for each sense. It takes two of each."""
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return None
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    statistic = float(((counts - expected) ** 2 / expected).sum())
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    is_sparse = bool(expected.min() < _FEWEST_EXPECTED)
    p = _simulated_p(counts, expected, statistic) if is_sparse else _tail(statistic, freedom)
    strength = math.sqrt(statistic / counts.sum() / (min(counts.shape) - 1))
    return ShareTest(statistic, freedom, p, strength, is_sparse)


def rate_test(counts: Array, sizes: Array) -> RateTest | None:
    """One sense's count in each group, and the groups' sizes."""
    if (freedom := int(np.count_nonzero(sizes)) - 1) < 1:
        return None
    expected, seen = counts.sum() * sizes / sizes.sum(), counts > 0
    statistic = max(float(2 * counts[seen] @ np.log(counts[seen] / expected[seen])), 0.0)
    return RateTest(statistic, freedom, _tail(statistic, freedom))


def _tail(statistic: float, freedom: int) -> float:
    """Of the chi-squared distribution, which for whole degrees of freedom is a finite sum."""
    if (half := statistic / 2) == 0:
        return 1.0
    powers = (n + freedom % 2 / 2 for n in range(freedom // 2))
    total = sum(math.exp(n * math.log(half) - half - math.lgamma(n + 1)) for n in powers)
    return min(total + math.erfc(math.sqrt(half)) * (freedom % 2), 1.0)


def _simulated_p(counts: Array, expected: Array, statistic: float) -> float:
    """Deals the uses out to the groups at random, in all the draws at once."""
    random = np.random.default_rng(0)
    draws = _DRAWS if counts.size <= _MANY_CELLS else _DRAWS_FOR_MANY_CELLS
    undealt, statistics = np.tile(counts.sum(axis=0), (draws, 1)), np.zeros(draws)
    for size, own in zip(counts.sum(axis=1), expected, strict=True):
        wanted, later = np.full(draws, size), undealt.sum(axis=1)
        for sense, mean in enumerate(own):
            later -= undealt[:, sense]
            dealt = random.hypergeometric(undealt[:, sense], later, wanted)
            undealt[:, sense] -= dealt
            wanted -= dealt
            statistics += (dealt - mean) ** 2 / mean
    return (int((statistics >= statistic * (1 - 1e-9)).sum()) + 1) / (draws + 1)
