"""Section 1 of the paper: the 12 disambiguation features."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ciyi.paper.cilin import Cilin
from ciyi.paper.tagging import Token
from ciyi.records import Array

# Recorded in every model. Any change to tagging, to classes or to ids needs a new number.
FEATURES_VERSION = 1

NAMES = tuple(kind + place for place in ("L2", "L1", "R1", "R2") for kind in "WPS")
NULL_ID = 0


class Unit(NamedTuple):
    """A word's three features, W, P and S. All are None, the paper's NULL, past a sentence."""

    form: str | None = None
    tag: str | None = None
    semantic_class: str | None = None


def unit(token: Token, cilin: Cilin) -> Unit:
    return Unit(*token, cilin.class_of(token))


def neighbours(before: Sequence[Token], after: Sequence[Token], cilin: Cilin) -> list[Unit]:
    """L2, L1, R1 and R2, from the tokens to each side of a target."""
    left, right = ([unit(token, cilin) for token in side] for side in (before[-2:], after[:2]))
    return [Unit()] * (2 - len(left)) + left + right + [Unit()] * (2 - len(right))


def feature_ids(units: Iterable[Unit]) -> Array:
    """Three numbers for each unit. A model keeps these digests, and so none of the user's text."""
    ids = [_id(kind, value) for one in units for kind, value in enumerate(one)]
    return np.array(ids, np.int64)


@lru_cache(maxsize=1 << 16)
def _id(kind: int, value: str | None) -> int:
    if value is None:
        return NULL_ID
    digest = hashlib.blake2b(f"{kind}{value}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big", signed=True)


def looked_up(ids: Array, known: Array, values: Array) -> Array:
    """The value for each id, or zeros for one that is not among the sorted `known`."""
    found = np.zeros((*ids.shape, *values.shape[1:]), values.dtype)
    if len(known):
        places = np.searchsorted(known, ids).clip(max=len(known) - 1)
        is_known = known[places] == ids
        found[is_known] = values[places[is_known]]
    return found
