"""Traditional text as simplified, character for character, apart from the product's folding."""

import re

import opencc

HAN = re.compile("[〇\u3400-\u4dbf\u4e00-\u9fff]")

_FROM_TRADITIONAL = opencc.OpenCC("t2s")
_FROM_TAIWAN = opencc.OpenCC("tw2s")


def simplified(text: str) -> str:
    # Taiwan's rules turn 著 into 着, which would spoil text that is simplified already.
    if _FROM_TRADITIONAL.convert(text) == text:
        return text
    converted: str = _FROM_TAIWAN.convert(text)
    return converted if len(converted) == len(text) else text
