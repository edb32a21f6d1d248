"""Choose the uses of words to be labelled with their senses."""

from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from pathlib import Path

import numpy as np

from ciyi.records import Array
from recipes.labelling.corpus import Corpus
from recipes.labelling.store import FREE_WORD, Labels, Use

BANDS = (range(1, 301), range(301, 1501), range(1501, 4001), range(4001, 10_001))
# Not the encyclopedias, which version 0.1 was distilled on, nor the few official reports.
BENCHMARK_GENRES = ("news", "legal", "fiction", "speech", "everyday", "web")

_SHARE_FROM_ANYWHERE = 0.1
# Of a benchmark cell's places: jieba's own words, pieces of dictionary words, and the rest.
_STRATUM_SHARES = (0.6, 0.28, 0.12)


def random_uses(labels: Labels, words: Collection[str], count: int, seed: int) -> list[Use]:
    """About `count` unlabelled uses. A word's quota grows as the root of its frequency."""
    corpus = Corpus(s for s in labels.sentences.values() if not s.held_out)
    random = np.random.default_rng(seed)
    taken = {use.key for use in labels.uses() if use.label != FREE_WORD}
    anywhere = {word: corpus.find(word) for word in sorted(words)}
    likely = {word: at[~corpus.is_inside_a_word(word, at)] for word, at in anywhere.items()}
    frequencies = np.array([corpus.weights(at).sum() for at in likely.values()])
    quotas = _quotas(np.sqrt(frequencies), np.array([*map(len, likely.values())]), count)

    def fresh(word: str, positions: Array, draw: str) -> Iterator[Use]:
        for position in corpus.shuffled(positions, random):
            if (use := corpus.use(word, position, draw)).key not in taken:
                taken.add(use.key)
                yield use

    uses: list[Use] = []
    for word, quota in zip(anywhere, quotas, strict=True):
        extra = random.binomial(quota, _SHARE_FROM_ANYWHERE)
        uses += islice(fresh(word, likely[word], "random"), quota - extra)
        uses += islice(fresh(word, anywhere[word], "anywhere"), extra)
    return uses


def _quotas(sizes: Array, available: Array, count: int) -> Array:
    """Whole numbers in proportion to `sizes`, none past `available`, that sum to about `count`."""
    low, high = 0.0, 1e12
    for _ in range(100):
        middle = (low + high) / 2
        too_few = np.minimum(np.ceil(middle * sizes), available).sum() <= count
        low, high = (middle, high) if too_few else (low, middle)
    return np.asarray(np.minimum(np.ceil(high * sizes), available), int)


def given_places(labels: Labels, words: Collection[str], table: Path) -> list[Use]:
    """The table's places, but for those that are reserved or labelled already."""
    done = {use.key for use in labels.uses() if use.label != FREE_WORD}
    places = {use.key: use for use in labels.read(Use, [table]) if use.key not in done}
    return [use for use in places.values() if use.word in words and not use.sentence.held_out]


def second_opinions(labels: Labels, words: Collection[str], count: int, seed: int) -> list[Use]:
    """Uses that were labelled for their sense, with their labels taken off."""
    done = {use.key for use in labels.second_opinions()}
    uses = [
        use._replace(label="")
        for use in labels.uses()
        if use.word in words and use.key not in done and use.draw != "hard-cut"
    ]
    return [uses[number] for number in np.random.default_rng(seed).permutation(len(uses))[:count]]


def benchmark_places(labels: Labels, ranks: Mapping[str, int], count: int, seed: int) -> list[Use]:
    """Places in reserved documents, as many for each genre and band of the words in `ranks`.

    Most occurrences of a rarer word's characters are not that word, so jieba's words are drawn
    more often. The weights undo that: within a cell, every occurrence counts the same.
    """
    random = np.random.default_rng(seed)
    per_cell = count / len(BENCHMARK_GENRES) / len(BANDS)
    places: list[Use] = []
    for genre in BENCHMARK_GENRES:
        corpus = Corpus(s for s in labels.sentences.values() if s.held_out and s.genre == genre)
        for band in BANDS:
            strata = _strata(corpus, sorted(word for word in ranks if ranks[word] in band))
            unit = 0.0  # the occurrences that a place of the first stratum stands for
            for stratum, share in zip(strata, _STRATUM_SHARES, strict=True):
                chosen = random.permutation(len(stratum))[: round(per_cell * share)]
                stands_for = len(stratum) / max(len(chosen), 1)
                unit = unit or stands_for
                places += (
                    corpus.use(word, position, f"{band[0]}-{band[-1]}", stands_for / unit)
                    for word, position in map(stratum.__getitem__, chosen)
                )
    return places


def _strata(corpus: Corpus, words: list[str]) -> list[list[tuple[str, int]]]:
    strata: list[list[tuple[str, int]]] = [[], [], []]
    for word in words:
        at = corpus.find(word)
        token, inside = corpus.is_token(word, at), corpus.is_inside_a_word(word, at)
        for stratum, chosen in zip(strata, (token, inside, ~token & ~inside), strict=True):
            stratum += ((word, position) for position in at[chosen].tolist())
    return strata
