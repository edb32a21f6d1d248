"""Turn folded text into BERT's tokens, remembering which token each character went to."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ciyi.records import Array

_RUNS = re.compile(r"[a-z0-9]+|.", re.DOTALL)
_LONG_RUN = re.compile(r"[a-z0-9]{2}")
_LONGEST_PIECE = 20
_UNSEEN_CATEGORIES = {"Zs", "Zl", "Zp", "Cc", "Cf", "Mn"}  # spaces, joiners, variation selectors


class Tokens(NamedTuple):
    ids: list[int]
    of_character: list[int]  # an invisible character takes the token before it

    def spread(self, rows: Array) -> Array:
        """From a row for each token, a row for each character."""
        is_one_each = len(self.ids) == len(self.of_character) + 2
        return rows[1:-1] if is_one_each else rows[self.of_character]


class Vocabulary:
    """WordPiece without special tokens in the text: a literal [SEP] stays plain characters."""

    def __init__(self, listing: bytes) -> None:
        """`listing` is a vocab.txt: UTF-8, with one piece a line."""
        self._ids = {piece: number for number, piece in enumerate(listing.decode().split("\n"))}
        self._characters = {
            piece: number
            for piece, number in self._ids.items()
            if len(piece) == 1 and piece.isprintable() and piece != " "
        }

    def tokenize(self, text: str) -> Tokens:
        ids = [self._ids["[CLS]"]]
        if not _LONG_RUN.search(text):
            with suppress(KeyError):  # most Chinese text has a token for each character
                ids = [*ids, *map(self._characters.__getitem__, text), self._ids["[SEP]"]]
                return Tokens(ids, list(range(1, len(text) + 1)))
        of_character: list[int] = []
        for run in _RUNS.findall(text):
            if len(run) > 1:
                for token, length in self._pieces(run):
                    of_character += [len(ids)] * length
                    ids.append(token)
                continue
            if unicodedata.category(run) not in _UNSEEN_CATEGORIES:
                ids.append(self._ids.get(run) or self._ids["[UNK]"])
            of_character.append(len(ids) - 1)
        return Tokens([*ids, self._ids["[SEP]"]], of_character)

    def _pieces(self, run: str) -> Iterator[tuple[int, int]]:
        """Greedy longest match, which always ends: each letter and digit is a piece."""
        start = 0
        while start < len(run):
            prefix = "##" if start else ""
            length = min(_LONGEST_PIECE, len(run) - start)
            while prefix + run[start : start + length] not in self._ids:
                length -= 1
            yield self._ids[prefix + run[start : start + length]], length
            start += length
