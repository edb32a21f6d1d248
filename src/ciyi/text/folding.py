"""Fold away script, case, width and quotation style, never changing a text's length."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

import opencc

from ciyi.text import segmenter

# Recorded in every model. Any change to what `fold` returns needs a new number.
FOLDING_VERSION = 2

# The encoder read full-width clause marks and corner brackets, and lacks “ ” … and —.
_PUNCTUATION = dict(zip(",!?;:()“”‘’…—–｡", "，！？；：（）「」『』⋯──。", strict=True))
_PRONOUNS = dict(zip("妳牠祂", "你它他", strict=True))
_REPLACEMENTS = _PUNCTUATION | _PRONOUNS
# Text copied from a PDF has these in place of the characters, and NFKC leaves them.
_RADICALS = dict(
    zip(
        "⺎⺐⺒⺝⺠⺩⺮⺶⻁⻃⻄⻅⻆⻉⻊⻋⻑⻓⻔⻗⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲",
        "兀尢巳月民王竹羊虎西西见角贝足车长长门雨青韦页风飞食马骨鬼鱼鸟卤麦黄黾齐齐齿齿龙龙龟龟",
        strict=True,
    )
)
_OTHERS = dict.fromkeys("\r\u2028\u2029", "\n") | {"𠮷": "吉"}

# Taiwan writes 著 for both 着 and 著 (zhù), and OpenCC leaves it. These words have zhù.
_ZHU_AFTER = "显卓昭土名原编论专巨合所遗译拙撰新微》"
_ZHU_BEFORE = re.compile("名(?![单字牌片为叫])|作(?![业品用为文])|称(?![呼号])|述")
_ALWAYS_ZHE_AFTER = "接随跟沿朝味"
_REACH = 6  # characters before a 著 that settle which word precedes it


class CharacterTable(dict[int, str]):
    """A `str.translate` table that fills itself as characters are met."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = self._rule(chr(code))
        return self[code]


def fold(text: str) -> str:
    """Return `text` as look-up and the encoder see it, character for character."""
    plain = text.translate(_FOLDS)
    folded = to_simplified(plain)
    if folded == plain and "著" not in plain:
        return folded
    if "\n" in plain:  # each line has a script of its own
        return "\n".join(map(fold, plain.split("\n")))
    script = script_of(plain)
    if script == "simplified":  # 乾 and 藉 are then characters in their own right
        folded = "".join(
            a if _is_in(a, "gb2312") else b for a, b in zip(plain, folded, strict=True)
        )
    return re.sub("著", lambda found: _zhe_or_zhu(folded, found.start(), script), folded)


def script_of(text: str) -> str | None:
    """“simplified” or “traditional”, unless the text has characters of both or of neither."""
    signs = set(text.translate(_SCRIPT_SIGNS))
    return {"s": "simplified", "t": "traditional"}[signs.pop()] if len(signs) == 1 else None


def plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cs":  # lone surrogates can't cross into OpenCC or jieba
        return "\ufffd"
    if category == "Cc" and character != "\n":  # OpenCC stops at a NUL
        return " "
    plain = unicodedata.normalize("NFKC", character).lower()
    plain = plain if len(plain) == 1 else character
    return _REPLACEMENTS.get(plain, plain)


def to_simplified(text: str) -> str:
    return str(_converter().convert(text))


@cache
def _converter() -> opencc.OpenCC:
    # By its bare name, a t2s.json in the current folder would be read first.
    return opencc.OpenCC(str(Path(opencc.__file__).parent / "clib/share/opencc/t2s.json"))


def _zhe_or_zhu(text: str, place: int, script: str | None) -> str:
    before, after = text[max(place - _REACH, 0) : place], text[place + 1 : place + 3]
    word, tag = segmenter.tagged(before)[-1] if before else ("\n", "x")
    if word[-1] in _ALWAYS_ZHE_AFTER and not after.startswith("名"):
        return "着"
    follows_a_long_verb = len(word) > 1 and tag.startswith("v")  # 配合著, 讨论著
    if _ZHU_BEFORE.match(after) or (word[-1] in _ZHU_AFTER and not follows_a_long_verb):
        return "著"
    if tag[0] in "va" or any(
        map(segmenter.in_dictionary, [f"{word[-1]}着"] + [f"着{after[:1]}"] * bool(after))
    ):
        return "着"
    follows_an_author = (tag.startswith(("nr", "nt")) or word == "等") and len(word) != 1
    is_zhu = script != "traditional" or follows_an_author or after.startswith(("有", "《"))
    return "著" if is_zhu else "着"


def _is_in(character: str, character_set: str) -> bool:
    return bool(character.encode(character_set, "ignore"))


def _script_sign(character: str) -> str:
    if not "一" <= character <= "鿿":
        return ""
    if _is_in(character, "gb2312"):
        return "" if _is_in(character, "big5") else "s"
    return "t" if to_simplified(character) != character else ""


_FOLDS = CharacterTable(lambda c: _RADICALS.get(c) or _OTHERS.get(c) or plain_character(c))
_SCRIPT_SIGNS = CharacterTable(_script_sign)
