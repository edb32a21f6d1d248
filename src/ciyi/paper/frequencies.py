"""Sections 1 and 2 of the paper: F(x), a feature's corpus frequency, and the binary matrix V."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ciyi.errors import CiyiError
from ciyi.paper.cilin import NO_CLASS, Cilin
from ciyi.paper.features import Unit, feature_ids, looked_up, unit
from ciyi.paper.tagging import Token, plain_tag
from ciyi.paper.user_files import numbered_lines
from ciyi.records import Array
from ciyi.text.folding import fold
from ciyi.text.word_tags import tagged_word

BITS = 16

_LARGEST = 2**BITS - 1


class Frequencies(NamedTuple):
    ids: Array  # sorted
    counts: Array

    def of(self, ids: Array) -> Array:
        """F(x), which is 0 for NULL and for a feature that the corpus lacks."""
        return looked_up(ids, self.ids, self.counts)

    def matrices(self, ids: Array) -> Array:
        """V for each row of 12 ids: binary(F(x)), with the highest digit first."""
        digits: Array = self.of(ids)[..., None] >> np.arange(BITS)[::-1] & 1
        return digits.astype(np.float32)


def count(corpus: Iterable[Unit]) -> Frequencies:
    units = Counter(corpus)
    ids, places = np.unique(feature_ids(units), return_inverse=True)
    counts = np.bincount(places, np.repeat(list(units.values()), len(Unit._fields)))
    # Clamping would make the commonest tags alike. Rounding up keeps the rare apart from NULL.
    scaled = np.ceil(counts * _LARGEST / counts.max(initial=_LARGEST))
    return Frequencies(ids, scaled.astype(np.uint16))


def read_corpus(path: Path, cilin: Cilin) -> Iterator[Unit]:
    """The units of a `word/pos[/class]` corpus. Cilin gives the classes that it leaves out."""
    mend = f"Write word/pos or word/pos/class (A to L, or {NO_CLASS}), with spaces between words."
    units: dict[str, Unit] = {}
    for number, line in numbered_lines(path):
        for item in line.split():
            if item not in units:
                if not (parts := tagged_word(item)) or _is_run_together(parts.word):
                    raise CiyiError(f"{path}, line {number}: can't read “{item[:30]}”. {mend}")
                token = Token(fold(parts.word), plain_tag(parts.tag))
                given = parts.word_class
                units[item] = Unit(*token, given) if given else unit(token, cilin)
            yield units[item]
    if not units:
        raise CiyiError(f"{path} has no words. {mend}")


def _is_run_together(form: str) -> bool:
    """True of 政府/n大力 and 政府/n, which hold a tag, but not of 1/2, km/h or 元/吨."""
    return not form.isascii() and re.search("/[A-Za-z]", form) is not None
