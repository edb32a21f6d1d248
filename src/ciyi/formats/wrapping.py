"""Prose that was broken into lines of one width, as in old e-books and text copied from a PDF."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from ciyi.formats.aligned import width
from ciyi.text import segmenter
from ciyi.text.folding import fold

LINES_SAMPLED = 200

_HAN_PAIR = re.compile("[\u3400-\u9fff]{2}")
_SENTENCE_MARK = re.compile("[。！？]")
_SENTENCE_END = re.compile(r"[。！？…：.!?:][”’」』）\"')]?$")
_WIDTHS = range(16, 200)  # at which text is wrapped, in a terminal's cells
_SLACK = 4  # punctuation may hang past the margin, or push a character to the next line
_LEAST_SHARE_FULL = 0.3
_LONGEST_PARAGRAPH = 100_000


def first_cut_word(lines: Sequence[str]) -> tuple[int, str] | None:
    """If these lines are wrapped prose, the first to end inside a word, and that word."""
    margin = _margin(lines)
    if margin not in _WIDTHS or not any(map(_SENTENCE_MARK.search, lines)):
        return None
    joints = [
        (number, joint)
        for number, (line, following) in enumerate(pairwise(lines), 1)
        if _HAN_PAIR.fullmatch(joint := line.rstrip()[-1:] + following.lstrip()[:1])
        and abs(width(line.rstrip()) - margin) <= _SLACK
    ]
    filled = sum(bool(line.strip()) for line in lines)
    if len(joints) < _LEAST_SHARE_FULL * filled:
        return None
    cut = [(number, joint) for number, joint in joints if segmenter.in_dictionary(fold(joint))]
    # Some lines' ends spell a word by chance, and a small sample needs more room for that.
    by_chance = 0.08 * len(joints) + 0.4 * len(joints) ** 0.5
    # Lines made from one template end and start alike, so only different words count.
    return cut[0] if len({word for _, word in cut}) > by_chance else None


def paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each paragraph as one line, with the number of its first."""
    lines = iter(lines)
    opening = list(islice(lines, LINES_SAMPLED))
    margin = _margin(opening)
    first, text = 1, ""
    for number, (line, following) in enumerate(pairwise(chain(opening, lines, [""])), 1):
        text = _joined(text.rstrip(), line.lstrip()) if text else line
        if _ends_paragraph(line.rstrip(), following, margin) or len(text) > _LONGEST_PARAGRAPH:
            yield first, text
            first, text = number + 1, ""


def unwrapped(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """`paragraphs` if these lines are wrapped prose, and else each line with its number."""
    return paragraphs(lines) if first_cut_word(lines[:LINES_SAMPLED]) else enumerate(lines, 1)


def _margin(lines: Sequence[str]) -> int:
    """The width of the longest lines, but for a few that may be rules or addresses."""
    widths = sorted(width(line.rstrip()[: _WIDTHS.stop]) for line in lines if line.strip())
    return widths[int(0.9 * len(widths))] if widths else 0


def _ends_paragraph(line: str, following: str, margin: int) -> bool:
    if not line or not following.strip() or _indent(following) > _indent(line):
        return True
    room = margin - width(line)
    return room > 0.3 * margin or (room > _SLACK and _SENTENCE_END.search(line) is not None)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _joined(text: str, line: str) -> str:
    return text + " " * (text[-1:] + line[:1]).isascii() + line
