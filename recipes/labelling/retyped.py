"""Turn a sentence that a labeller retyped, with spaces and marks, into a cut."""

import re
import unicodedata
from collections.abc import Iterator

from recipes.labelling.draw_readings import syllables_of
from recipes.labelling.store import Cut, Name
from recipes.sources import Sentence
from recipes.sources.script import simplified

_KINDS = {"p": "person", "l": "place", "o": "organisation", "n": "other"}
_SYLLABLE = "[a-zü:]+[1-5]"
_MARK = rf"/[plon](?![a-zA-Z])|~\d|[(（](?:{_SYLLABLE}[ ,]*)+[)）]"
_WORD = re.compile(rf"((?:(?!{_MARK})[^\s，。！？；：、“”「」《》])+)[》」”]?((?:{_MARK})*)")
_TRAILING_SIGNS = "%％‰+#℃°"
_MOST_SLIPS = 2


def align(sentence: Sentence, answer: str) -> Cut | None:
    """None if it isn't this sentence. Punctuation, script, width and two slips are forgiven."""
    text = simplified(sentence.text)
    offsets = [offset for offset, character in enumerate(text) if character.isalnum()]
    words = [("".join(filter(str.isalnum, word)), marks) for word, marks in _WORD.findall(answer)]
    typed = "".join(letters for letters, _ in words)
    if len(typed) != len(offsets):
        return None
    meant = ((_plain(text[at]), _plain(sentence.text[at])) for at in offsets)
    if sum(_plain(one) not in forms for one, forms in zip(typed, meant, strict=True)) > _MOST_SLIPS:
        return None

    lengths: list[int] = []
    names: list[Name] = []
    readings: list[tuple[int, str]] = []
    splits: dict[str, list[tuple[int, int]]] = {}
    used = end = 0
    for letters, marks in (word for word in words if word[0]):
        start = offsets[used]
        lengths += [1] * (start - end)
        used += len(letters)
        end = offsets[used - 1] + 1
        if letters[-1].isascii() or letters[-1].isdigit():
            end = len(text) - len(text[end:].lstrip(_TRAILING_SIGNS))
        lengths.append(end - start)
        names += [Name(start, end, _KINDS[kind]) for kind in re.findall("/(.)", marks)[:1]]
        readings += _readings(text, start, end, re.findall(_SYLLABLE, marks))
        for number in re.findall(r"~(\d)", marks):
            splits.setdefault(number, []).append((start, end))
    lengths += [1] * (len(text) - end)
    apart = tuple(tuple(parts) for parts in splits.values() if len(parts) > 1)
    return Cut(sentence, 0, tuple(lengths), tuple(names), apart, tuple(readings))


def _plain(character: str) -> str:
    return unicodedata.normalize("NFKC", character).lower()


def _readings(text: str, start: int, end: int, syllables: list[str]) -> Iterator[tuple[int, str]]:
    """Give each syllable to the word's next character that can be read so."""
    for written in syllables:
        syllable = re.sub("ü|u:", "v", written)
        for offset in range(start, end):
            if syllable in syllables_of(text[offset]):
                yield offset, syllable
                start = offset + 1
                break
