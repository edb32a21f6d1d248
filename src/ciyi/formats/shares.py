"""Senses' shares. They are held as percentages, whichever way a table gives them."""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ciyi.errors import CiyiError
from ciyi.records import Sense


def parse_share(text: str) -> float | None:
    if not text:
        return None
    try:  # a share is at most 100, so a comma can only be a decimal one
        share = float(unicodedata.normalize("NFKC", text).rstrip("%").replace(",", "."))
    except ValueError:
        share = math.nan
    if not 0 <= share <= 100:
        raise CiyiError(f"the share is “{text}”. Give a percentage from 0 to 100, or nothing.")
    return share


def has_percent_sign(text: str) -> bool:
    return text.endswith(("%", "％"))


def in_percent(senses: Sequence[Sense]) -> list[Sense]:
    """One word's senses, whose shares had no percent sign: 0.9 and 0.1 are fractions."""
    shares = {sense.sense: sense.share for sense in senses if sense.share is not None}
    if not 0 < (largest := max(shares.values(), default=0)) < 1:
        return list(senses)
    if len(shares) < len({sense.sense for sense in senses}) and sum(shares.values()) < 0.99:
        raise CiyiError(
            f"the share {largest:g} of {senses[0].word} is ambiguous. "
            f"Write {largest:g}% or {largest * 100:g}%."
        )
    return [s if s.share is None else replace(s, share=round(s.share * 100, 9)) for s in senses]


def share_cells(senses: Iterable[Sense]) -> Iterator[str]:
    """Bare numbers, except where they would read back as fractions."""
    senses = list(senses)
    plain = {sense.word for sense in senses if (sense.share or 0) >= 1}
    for sense in senses:
        yield "" if sense.share is None else f"{sense.share:g}" + "%" * (sense.word not in plain)
