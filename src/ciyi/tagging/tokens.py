"""A word of the cut, before it has a sense or a reading."""

from typing import NamedTuple

from ciyi.records import Ranges

# What a token is. A name's kind is one of the last four.
WORD, NUMBER, UNKNOWN = "word", "number", "unknown"
CLAIMED = "claimed"  # a user's word, or a split word
PIECE = "piece"  # of an unknown word or a name: it has a meaning, but doesn't stand free
NAME_KINDS = ("person", "place", "organisation", "name")


class Token(NamedTuple):
    """At places in a batch."""

    start: int
    end: int
    key: str
    kind: str = WORD
    standing: float = 1.0  # the probability that the cut is right here
    parts: Ranges = ()
    name_chance: float = 0.0  # that a word is a name after all

    @property
    def ranges(self) -> Ranges:
        return self.parts or ((self.start, self.end),)
