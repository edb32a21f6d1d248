"""Syllables. Inside the package they are numbered, as lv4, le5 and the r5 of erhua."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from ciyi.errors import CiyiError

STYLES = ("marks", "numbers", "zhuyin")

_MARKS = "\u0304\u0301\u030c\u0300"
_MARK, _OPEN = f"[{_MARKS}]", "(?![aeiouv])"
_SYLLABLE = re.compile(
    rf"""(?: e{_MARK}?r{_OPEN}
    | (?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?
      (?: [iuv]?[aeo]{_MARK}?(?:[iou](?!{_MARK}))? | (?:iu|ui|[iuv]){_MARK}? )
      (?: ng?{_OPEN} | n(?=g) )?
    | r | h?[mn]{_MARK}?g? ) [0-5]?""",
    re.VERBOSE,
)
_CARRIES_THE_MARK = re.compile("[ae]|o(?=u)|[iouü](?![aeiouü])|^[mn](?![aeiouü])")


@lru_cache(maxsize=50_000)
def syllables_of(pinyin: str) -> tuple[str, ...]:
    """A word's pinyin, with marks or numbers, joined or spaced, as numbered syllables."""
    letters = unicodedata.normalize("NFD", pinyin.lower())
    letters = letters.replace("u\u0308", "v").replace("u:", "v")
    return tuple(map(_numbered, _SYLLABLE.findall(letters)))


def spelled(syllables: Iterable[str]) -> str:
    """Numbered syllables as one word with tone marks: xī'ān."""
    return "".join(
        "'" * (index > 0 and syllable[0] in "aeo") + styled(syllable, "marks")
        for index, syllable in enumerate(syllables)
    )


def check_style(style: str) -> None:
    if style not in STYLES:
        raise CiyiError(f"There is no style “{style}”. Choose from {', '.join(STYLES)}.")


@cache
def styled(syllable: str, style: str) -> str:
    if style == "numbers":
        return syllable
    letters, tone = syllable[:-1].replace("v", "ü"), int(syllable[-1])
    if style == "zhuyin":
        return _zhuyin(letters, tone)
    marked = _CARRIES_THE_MARK.sub(rf"\g<0>{_MARKS[tone - 1 : tone]}", letters, count=1)
    return unicodedata.normalize("NFC", marked)


def rare_reading(character: str) -> str | None:
    """For a character that the dictionary lacks."""
    return next(iter(syllables_of(_rare_readings().get(str(ord(character)), ""))), None)


@cache
def _rare_readings() -> dict[str, str]:
    """pypinyin's table, by code point. To import the package would take ten times as long."""
    package = find_spec("pypinyin")
    assert package and package.origin
    return dict(json.loads(Path(package.origin).with_name("pinyin_dict.json").read_bytes()))


@lru_cache(maxsize=10_000)
def _numbered(syllable: str) -> str:
    if syllable[-1].isdigit():
        return syllable.replace("0", "5")
    tone = next((tone for tone, mark in enumerate(_MARKS, 1) if mark in syllable), 5)
    return f"{re.sub(_MARK, '', syllable)}{tone}"


def _zhuyin(letters: str, tone: int) -> str:
    from pypinyin import Style
    from pypinyin.style import convert

    if letters == "r":
        return "ㄦ"
    return str(convert(styled(f"{letters}{tone}", "marks"), Style.BOPOMOFO, strict=True))
