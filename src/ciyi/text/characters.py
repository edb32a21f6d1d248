"""The kinds of character that a cut tells apart."""

import re
import unicodedata

from ciyi.text.folding import CharacterTable

HAN = "\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"  # the inside of a regex's class
NUMERALS = "〇零一二两三四五六七八九十百千万亿"

is_han = re.compile(f"[{HAN}]").match


def kinds_of(folded: str) -> str:
    """For each character: h if Han, n a Han numeral, a another letter, d a digit, · the dot of
    a foreign name, - a mark that may join Latin letters or digits, % itself, else a space."""
    return folded.translate(_KINDS)


def _kind(character: str) -> str:
    if is_han(character):
        return "n" if character in NUMERALS else "h"
    if character in "·•‧・":
        return "·"
    if character in "-.'&_":
        return "-"
    if character in "%‰":
        return "%"
    return {"L": "a", "M": "a", "N": "d"}.get(unicodedata.category(character)[0], " ")


_KINDS = CharacterTable(_kind)
