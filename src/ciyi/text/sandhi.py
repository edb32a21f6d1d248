"""Tones as they are spoken: the third tone before another, and the tones of 一 and 不."""

from collections.abc import Sequence
from itertools import accumulate

from ciyi.text import segmenter
from ciyi.text.characters import NUMERALS

_DIGITS = "〇零一二三四五六七八九十"
_ORDINAL_BEFORE = ("月", "号", "楼", "年级", "等奖", "季度", "战", "审")  # 一月 is the first month


def as_spoken(words: Sequence[str], syllables: Sequence[str]) -> list[str]:
    """`words` are folded and follow each other without a pause, with a syllable a character."""
    text = "".join(words)
    ends = list(accumulate(map(len, words)))
    spoken = [_of_yi_and_bu(text, syllables, at, words, ends) for at in range(len(text))]

    def lift(at: int) -> None:
        following = at + 1 + (spoken[at + 1] == "r5" and at + 2 < len(spoken))
        if spoken[at][-1] == spoken[following][-1] == "3":
            spoken[at] = spoken[at][:-1] + "2"

    for word, end in zip(words, ends, strict=True):
        inside = range(end - len(word), end - 1)
        # 小/老鼠 is lifted from the right, and 展览/馆 from the left.
        leans_right = segmenter.in_dictionary(word[1:]) and not segmenter.in_dictionary(word[:-1])
        for at in reversed(inside) if leans_right else inside:
            lift(at)
    for end in reversed(ends[:-1]):
        lift(end - 1)
    return spoken


def _of_yi_and_bu(
    text: str, syllables: Sequence[str], at: int, words: Sequence[str], ends: Sequence[int]
) -> str:
    syllable, before, after = syllables[at], text[max(at - 1, 0) : at], text[at + 1 : at + 3]
    if (text[at], syllable) not in {("一", "yi1"), ("不", "bu4")} or not after:
        return syllable
    is_between_repeats = before == after[0] and text[max(at - 2, 0) : at - 1] != text[at]
    if is_between_repeats and before not in NUMERALS:  # 看一看, 好不好
        return syllable[:-1] + "5"
    before_falling = syllables[at + 1][-1] == "4" or after[0] == "个"
    if text[at] == "不":
        return "bu2" if before_falling else syllable
    ends_a_word = at + 1 in ends and len(words[ends.index(at + 1)]) > 1
    counts = (before in "第初" + NUMERALS and before and after[0] not in "百千") or after[
        0
    ] in _DIGITS
    if ends_a_word or counts or after.startswith(_ORDINAL_BEFORE):
        return syllable
    return "yi2" if before_falling else "yi4"
