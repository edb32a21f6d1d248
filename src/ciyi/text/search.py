"""Find every place where a listed word's characters occur, whether or not it is a word there."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from ciyi.records import Array

_WORD_SEPARATORS = re.compile(r"[,，、;；\t\r\n]")
_MULTIPLIER = 0x9E3779B97F4A7C15  # odd, so that a hash loses nothing as it wraps around


class Occurrences(NamedTuple):
    starts: Array
    ends: Array
    words: Array  # each one's position in the list of words


class WordIndex(NamedTuple):
    """A trie as two arrays, so that it can be stored, and walked from all places at once."""

    hashes: Array  # of every beginning of a word, sorted
    words: Array  # the word that each is the whole of, or -1

    @classmethod
    def of(cls, words: Sequence[str]) -> Self:
        """`words` are distinct, and none is empty."""
        lengths = np.fromiter(map(len, words), np.int64, len(words))
        codes, places = codes_of("".join(words)), np.cumsum(lengths) - lengths
        numbers, running = np.arange(len(words)), np.zeros(len(words), np.uint64)
        hashes, wholes = [running[:0]], [numbers[:0]]
        while len(numbers):
            running = _extended(running, codes[places])
            going = lengths[numbers] > len(hashes)
            hashes.append(running)
            wholes.append(np.where(going, -1, numbers))
            numbers, running, places = numbers[going], running[going], places[going] + 1
        distinct, positions = np.unique(np.concatenate(hashes), return_inverse=True)
        found = np.full(len(distinct), -1, np.int32)
        np.maximum.at(found, positions, np.concatenate(wholes).astype(np.int32))
        return cls(distinct, found)

    def occurrences(self, codes: Array) -> Occurrences:
        """In order of length. `codes` must end with a line feed. Occurrences may overlap."""
        starts = np.arange(len(codes) if len(self.hashes) else 0)
        running = np.zeros(len(starts), np.uint64)
        found = [(starts[:0],) * 3]
        while len(starts := starts[: starts.searchsorted(len(codes) - len(found))]):
            running = _extended(running[: len(starts)], codes[starts + (len(found) - 1)])
            order, rows = running.argsort(), np.empty(len(running), np.int64)
            rows[order] = self.hashes[:-1].searchsorted(running[order])  # in order is far quicker
            going = self.hashes[rows] == running
            starts, running = starts[going], running[going]
            found.append((starts, starts + len(found), self.words[rows[going]]))
        starts, ends, words = map(np.concatenate, zip(*found, strict=True))
        whole = words >= 0
        return Occurrences(starts[whole], ends[whole], words[whole])

    def position(self, word: str) -> int:
        """Where a word is in the list, or -1."""
        running = 0
        for character in word:
            running = (running + ord(character) + 1) * _MULTIPLIER % 2**64
        row = int(self.hashes.searchsorted(np.uint64(running)))
        return int(self.words[row]) if self.hashes[row : row + 1].tolist() == [running] else -1


def codes_of(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32).astype(np.uint64)


def split_words(listing: str) -> list[str]:
    return [word for part in _WORD_SEPARATORS.split(listing) if (word := part.strip())]


def _extended(running: Array, codes: Array) -> Array:
    extended: Array = (running + codes + 1) * _MULTIPLIER
    return extended
