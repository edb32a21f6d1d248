"""CC-CEDICT's format, and making its entries fit to read."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ciyi.records import DictionaryEntry
from ciyi.text.pinyin import spelled, syllables_of

LINE = re.compile(r"^(?!#)(\S+) (\S+) \[\[?([^\]\n]*)\]\]? /(.+)/[ \t\r]*$", re.MULTILINE)

_WORD = r"(?:([^\s|\[(,;:]+)\|)?([^\s|\[(,;:a-z]+)"
_REFERENCE = re.compile(_WORD + r"\[([^\]]+)\]")
_BOTH_SCRIPTS = re.compile(r"[^\s|(,;:a-z]+\|(?=\S)")
_BARE_READING = re.compile(r"\[([A-Za-z: 1-5]+)\]")
_POINTER = re.compile(
    rf"(?:\([^)]*\) )?(?:(?:\S+ )?variant of|see|same as) {_WORD}(?:\[([^\]]+)\])?"
)
_CLASSIFIERS = re.compile(r"^CL:(.+)| ?\(CL:([^)]+)\)")
_ASIDE = re.compile(
    r"(?:\([^)]*\) )?(?:(?:also|taiwan|colloquial|coll\.) pr\.|see also|also written)", re.I
)
_MARGINAL = re.compile(r"\(?(?:old|archaic|classical|literary|used in)\b|.*variant of")
_SYLLABLE = re.compile(r"[A-Za-z:]+[1-5]")


class Row(NamedTuple):
    """A line of the file, as it stands."""

    traditional: str
    simplified: str
    pinyin: str
    glosses: str

    @property
    def is_name(self) -> bool:
        return self.pinyin[:1].isupper() and bool(_SYLLABLE.match(self.pinyin))


def rows_of(text: str) -> list[Row]:
    return [Row(*fields) for fields in LINE.findall(text)]


def entries_of(
    rows: Sequence[Row], look_up: Callable[[str], Sequence[Row]]
) -> list[DictionaryEntry]:
    """One word's entries: ordinary ones first, then names, then those that are seldom meant."""
    entries = []
    for row in sorted(rows, key=_marginality):
        glosses = list(_followed(row, look_up))
        notes = [a or b for gloss in glosses for a, b in _CLASSIFIERS.findall(gloss)]
        classifiers = tuple(found[1] for note in notes for found in _REFERENCE.findall(note))
        meanings = [kept for gloss in glosses if (kept := _CLASSIFIERS.sub("", gloss).strip())]
        meanings = [one for one in meanings if not _ASIDE.match(one)] or meanings
        readable = tuple(dict.fromkeys(map(_readable, meanings)))
        pinyin = _spelled(row.pinyin)
        entries.append(
            DictionaryEntry(
                row.simplified, row.traditional, pinyin, readable, classifiers, row.is_name
            )
        )
    return entries


def _marginality(row: Row) -> tuple[bool, bool, bool, int]:
    glosses = row.glosses.split("/")
    only_a_surname = all("surname" in gloss for gloss in glosses)
    return only_a_surname, all(map(_MARGINAL.match, glosses)), row.is_name, -len(glosses)


def _followed(row: Row, look_up: Callable[[str], Sequence[Row]]) -> Iterator[str]:
    """The row's glosses; or, if they only point to other words, those words' glosses."""
    glosses = row.glosses.split("/")
    own = [gloss for gloss in glosses if not _POINTER.fullmatch(gloss)]
    if not all(_ASIDE.match(gloss) or gloss.startswith("CL:") for gloss in own):
        yield from own
        return
    for gloss in glosses:
        targets: Sequence[Row] = ()
        if pointer := _POINTER.fullmatch(gloss):
            traditional, simplified, pinyin = pointer.groups()
            others = [other for other in look_up(simplified) if other != row]
            targets = [
                other
                for other in others
                if other.traditional == (traditional or simplified)
                and pinyin in {None, other.pinyin}
            ] or sorted(others, key=_marginality)[:1]
        for target in targets:
            yield from _followed(target, lambda _: ())
        if not targets:
            yield gloss


def _readable(gloss: str) -> str:
    gloss = _REFERENCE.sub(lambda found: f"{found[2]} ({_spelled(found[3])})", gloss)
    return _BOTH_SCRIPTS.sub("", _BARE_READING.sub(lambda found: _spelled(found[1]), gloss))


def _spelled(pinyin: str) -> str:
    """Only the Han characters' syllables: the file spells out the Latin letters of 卡拉OK too."""
    numbered = [one for one in _SYLLABLE.findall(pinyin) if one != "xx5"]
    return spelled(syllables_of(" ".join(numbered) if re.search("[1-5]", pinyin) else pinyin))
