"""Rank words by frequency: python -m recipes.sources.ranks SENTENCES.tsv"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from pathlib import Path

import rjieba

from recipes.sources import Sentence, cedict, load_sentences
from recipes.sources.script import HAN, simplified
from recipes.wordlist.files import LEXICON, read_lexicon

RANKS = LEXICON / "ranks.txt"

_MOST_WORDS = 60_000


def ranked_words(sentences: Iterable[Sentence], known: Container[str]) -> list[str]:
    """The known words that jieba finds, commonest first, with each genre weighing the same."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        counts[sentence.genre].update(rjieba.cut(simplified(sentence.text), False))
    frequency: dict[str, float] = defaultdict(float)
    for counted in counts.values():
        total = counted.total()
        for word, times in counted.items():
            if word in known and HAN.search(word):
                frequency[word] += times / total
    return sorted(frequency, key=lambda word: (-frequency[word], word))[:_MOST_WORDS]


def read_ranks() -> dict[str, int]:
    words = RANKS.read_text(encoding="utf-8").split()
    return {word: rank for rank, word in enumerate(words, 1)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path)
    sentences = load_sentences(parser.parse_args().sentences)
    words = ranked_words(sentences, {*cedict.entries(), *read_lexicon()})
    RANKS.write_text("".join(f"{word}\n" for word in words), encoding="utf-8", newline="\n")
