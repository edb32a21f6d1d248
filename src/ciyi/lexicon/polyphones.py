"""Our own table of readings: what a polyphone is in a name or a rare word, and otherwise."""

from collections.abc import Mapping
from typing import NamedTuple

SURNAME = "surname"

_LONGEST_STRING = 3


class Polyphones(NamedTuple):
    """A key is a word or a character; `翘/person` for a character in a kind of name; or `连翘/1`
    for the second character of that string, wherever it occurs. Readings have tone marks."""

    table: Mapping[str, str]

    def usual(self, key: str) -> str | None:
        return self.table.get(key)

    def in_name(self, character: str, kind: str) -> str | None:
        return self.table.get(f"{character}/{kind}")

    def in_string(self, text: str, at: int) -> str | None:
        """The reading that the characters around `text[at]` settle."""
        if text[at] not in self.table:
            return None
        for length in range(_LONGEST_STRING, 1, -1):
            for before in range(min(length, at + 1)):
                if reading := self.table.get(
                    f"{text[at - before : at - before + length]}/{before}"
                ):
                    return reading
        return None
