"""Fold away script, case, width and quotation style, never changing a text's length."""

import re
import unicodedata
from functools import cache

import opencc

# Recorded in every model. Any change to what `fold` returns needs a new number.
FOLDING_VERSION = 1

# The encoder read full-width clause marks and corner brackets, and lacks “ ” … and —.
_PUNCTUATION = dict(zip(",!?;:()“”‘’…—–｡", "，！？；：（）「」『』⋯──。", strict=True))
_PRONOUNS = dict(zip("妳牠祂", "你它他", strict=True))
_REPLACEMENTS = _PUNCTUATION | _PRONOUNS

# Taiwan writes 著 for both 着 and 著 (zhù), and OpenCC's tables get one script or the other
# wrong. zhù lives in a closed set of words, so every other 著 is 着.
_ZHU_AFTER = "显卓昭土名原编论专巨合所遗译拙撰新微》"
_ZHU_BEFORE = "名作称述者录有书《"
_ALWAYS_ZHE_AFTER = "接随跟沿朝味"
_ZHE = re.compile(f"(?<=[{_ALWAYS_ZHE_AFTER}])著(?!名)|(?<![{_ZHU_AFTER}])著(?![{_ZHU_BEFORE}])")


class _CharacterFolds(dict[int, str]):
    """A `str.translate` table that fills itself as characters are met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if category == "Cs":  # lone surrogates can't cross into OpenCC or jieba
            folded = "\ufffd"
        elif category == "Cc" and character != "\n":  # OpenCC stops at a NUL
            folded = " "
        else:
            plain = unicodedata.normalize("NFKC", character).lower()
            folded = plain if len(plain) == 1 else character
        self[code] = _REPLACEMENTS.get(folded, folded)
        return self[code]


_CHARACTER_FOLDS = _CharacterFolds()


@cache
def _to_simplified() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


def fold(text: str) -> str:
    """Return `text` as look-up and the encoder see it, character for character."""
    return _ZHE.sub("着", _to_simplified().convert(text.translate(_CHARACTER_FOLDS)))
