"""What a reader sees of a text. The rest must not be able to hide a word."""

import re
from collections.abc import Iterator

from ciyi.text.characters import HAN
from ciyi.text.word_tags import markup_ranges

# Accents and variation selectors, which belong to the character before them.
ATTACHED = "\u0300-\u036f\u180b-\u180d\ufe00-\ufe0f\U000e0100-\U000e01ef"
_UNSEEN = re.compile(
    f"[{ATTACHED}\x00-\x08\x0e-\x1f\x7f\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]+"
)
_SPACES = re.compile("[ \u00a0\u2002-\u200a\u3000]+")
_ONE = f"[{HAN}\u2e80-\u2fdf\u3001-\u3011，！？；：（）“”‘’…—,.!?]"
_ALONE = rf"(?<!\S){_ONE}(?:{_SPACES.pattern}{_ONE})"
# 他 很 了 解 情 况, as OCR and justified titles have it: a long run, or else the whole line.
_LETTER_SPACED = re.compile(rf"{_ALONE}{{3,}}(?!\S)|^{_ALONE}+$", re.MULTILINE)


def visible_places(text: str) -> list[int] | None:
    """The offsets of the characters that are left; None if all are."""
    places = None
    for hidden_ranges in (_unseen, markup_ranges, _letter_spacing):
        if hidden := {at for start, end in hidden_ranges(text) for at in range(start, end)}:
            kept = [at for at in range(len(text)) if at not in hidden]
            places = kept if places is None else [places[at] for at in kept]
            text = "".join(text[at] for at in kept)
    return places


def _unseen(text: str) -> Iterator[tuple[int, int]]:
    return map(re.Match.span, _UNSEEN.finditer(text))


def _letter_spacing(text: str) -> Iterator[tuple[int, int]]:
    for run in _LETTER_SPACED.finditer(text) if _SPACES.search(text) else ():
        yield from map(re.Match.span, _SPACES.finditer(text, *run.span()))
