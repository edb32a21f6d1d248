"""Sentences laid end to end in arrays, so that any word's occurrences are found at once."""

from array import array
from collections import Counter
from collections.abc import Iterable
from functools import cache

import numpy as np
import rjieba

from ciyi.records import Array
from recipes.labelling.store import Use
from recipes.sources import Sentence, cedict
from recipes.sources.script import simplified

_SHORTEST_SENTENCE = 5


class Corpus:
    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = [
            s for s in sentences if len(s.text) >= _SHORTEST_SENTENCE and not {*"【】"} & {*s.text}
        ]
        texts = [simplified(sentence.text) + "\n" for sentence in self.sentences]
        self._starts = np.cumsum([0, *map(len, texts)])
        self._codes = _codes("".join(texts))
        self._by_code = np.argsort(self._codes, kind="stable")
        self._sorted_codes = self._codes[self._by_code]

        dictionary = cedict.entries()
        lengths, listed = array("H"), bytearray()
        for text in texts:
            tokens = [word for token in rjieba.cut(text, False) for word in _words_of(token)]
            lengths.extend(map(len, tokens))
            listed.extend(map(dictionary.__contains__, tokens))
        self._token_lengths = np.asarray(lengths)
        self._token_is_listed = np.frombuffer(listed, bool)
        self._token_at = np.repeat(np.arange(len(lengths), dtype=np.int32), self._token_lengths)

        sizes: Counter[str] = Counter()
        for sentence in self.sentences:
            sizes[sentence.genre] += len(sentence.text)
        self._weights = np.array([1 / sizes[sentence.genre] for sentence in self.sentences])

    def find(self, word: str) -> Array:
        """Every position at which the word's characters occur."""
        codes = _codes(word)
        low, high = np.searchsorted(self._sorted_codes, np.array([0, 1], codes.dtype) + codes[0])
        found = self._by_code[low:high]
        for offset, code in enumerate(codes[1:], 1):
            found = found[self._codes[found + offset] == code]
        return found

    def is_token(self, word: str, positions: Array) -> Array:
        """Whether jieba cuts just this word there."""
        token, whole = self._token_holding(word, positions)
        return np.asarray(whole & (self._token_lengths[token] == len(word)))

    def is_inside_a_word(self, word: str, positions: Array) -> Array:
        """Whether jieba cuts a longer word of the dictionary around it."""
        token, whole = self._token_holding(word, positions)
        longer = self._token_lengths[token] > len(word)
        return np.asarray(whole & longer & self._token_is_listed[token])

    def weights(self, positions: Array) -> Array:
        """What makes every genre count the same."""
        return np.asarray(self._weights[self._sentence_at(positions)])

    def shuffled(self, positions: Array, random: np.random.Generator) -> Array:
        """The positions in an order whose every beginning is a sample with genres balanced."""
        keys = random.exponential(size=len(positions)) / self.weights(positions)
        return np.asarray(positions[np.argsort(keys)])

    def use(self, word: str, position: int, draw: str, weight: float = 1) -> Use:
        number = int(self._sentence_at(np.array(position)))
        start = int(position - self._starts[number])
        return Use(self.sentences[number], ((start, start + len(word)),), word, "", draw, weight)

    def _sentence_at(self, positions: Array) -> Array:
        return np.asarray(np.searchsorted(self._starts, positions, side="right") - 1)

    def _token_holding(self, word: str, positions: Array) -> tuple[Array, Array]:
        token = self._token_at[positions]
        return token, token == self._token_at[positions + len(word) - 1]


@cache
def _words_of(token: str) -> tuple[str, ...]:
    """jieba keeps phrases such as 换衣服 whole. Take the dictionary's longest words out of them."""
    if len(token) < 3 or token.isascii() or token in cedict.entries():
        return (token,)
    for length in range(len(token) - 1, 1, -1):
        for start in range(len(token) - length, -1, -1):
            if (word := token[start : start + length]) in cedict.entries():
                sides = _words_of(token[:start]), _words_of(token[start + length :])
                return tuple(filter(None, (*sides[0], word, *sides[1])))
    return (token,)


def _codes(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)
