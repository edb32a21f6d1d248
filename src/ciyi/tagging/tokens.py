"""A word of the cut, before it has a sense or a reading."""

from typing import NamedTuple

from ciyi.records import Placed, Ranges

# What a token is. A name's kind is one of the last four.
WORD, NUMBER, UNKNOWN = "word", "number", "unknown"
CLAIMED = "claimed"  # a user's word, or a split word
PIECE = "piece"  # of an unknown word or a name: it has a meaning, but doesn't stand free
NAME_KINDS = ("person", "place", "organisation", "name")
BRANDED_KINDS = ("organisation", "name")  # a brand survives inside such a name


class _Fields(NamedTuple):
    start: int
    end: int
    key: str
    kind: str = WORD
    standing: float = 1.0  # the probability that the cut is right here
    parts: Ranges = ()
    name_chance: float = 0.0  # that a word is a name after all


class Token(_Fields, Placed):
    """At places in a batch."""

    __slots__ = ()
