"""What is said of a word in CoNLL-U's MISC column."""

import re
from collections.abc import Mapping

from ciyi.formats.values import percent_encoded
from ciyi.records import Word

_SENSE = ("Sense=", "SenseConfidence=")
_SOURCE = "MeaningSource="  # shows that the line's other details are ours too
_DETAILS = ("Pinyin=", "English=", _SOURCE, "Within=", "Parts=")
_RESERVED_IN_NAME = re.compile(r"[%|=\s]")
_RESERVED_IN_PROSE = re.compile(r"[%|=]")


def has_own_sense(misc: str) -> bool:
    """Ours always comes with its confidence."""
    names = {part.partition("=")[0] for part in misc.split("|")}
    return "Sense" in names and "SenseConfidence" not in names


def with_word(misc: str, word: Word, in_full: bool, id_at: Mapping[int, str]) -> str:
    """`misc` with the word's sense, and `in_full` its details, unless the user has their own.

    `id_at` has the ID of the token that starts at each offset.
    """
    kept = [part for part in misc.split("|") if part != "_"]
    added = []
    if word.ranking:
        in_full |= any(part.startswith(_SOURCE) for part in kept)  # or the old sense's would stay
        kept = [part for part in kept if not part.startswith(_SENSE)]
        sense = percent_encoded(word.sense or "", _RESERVED_IN_NAME)
        added = [f"Sense={sense}", f"SenseConfidence={word.confidence}"]
    if in_full and (details := _details(word, id_at)):
        if any(part.startswith(_SOURCE) for part in kept):
            kept = [part for part in kept if not part.startswith(_DETAILS)]
        if not any(part.startswith(_DETAILS) for part in kept):
            added += details
    return "|".join(kept + added) or "_"


def _details(word: Word, id_at: Mapping[int, str]) -> list[str]:
    parts = ",".join(id_at[start] for start, _ in word.parts if start in id_at)
    values = word.pinyin, word.en, word.source, word.within and word.within.word, parts
    tidied = (" ".join((value or "").split()) for value in values)
    return [
        name + percent_encoded(value, _RESERVED_IN_PROSE)
        for name, value in zip(_DETAILS, tidied, strict=True)
        if value
    ]
