"""The odds of a boundary at each gap, and the spans that those alone would make words."""

import re

import numpy as np

from ciyi.records import Array
from ciyi.text.batch import Batch

# In log-odds. An unlisted span crosses no gap likelier than this, and ends at none as unlikely.
LIKELY = 2.5

_CERTAIN = 30.0
_MOST_PIECES = 6  # that such a span is made of
_LATIN = re.compile("[ad]+(?:-[ad]+)*%?")  # don't, COVID-19, 3.5%
_DIGIT, _UNIT = "[一二两三四五六七八九]", "[十百千万亿]"
_INSIDE_A_NUMERAL = re.compile(
    rf"{_DIGIT}(?={_UNIT}|[〇零]|{_DIGIT}{{2}})|{_DIGIT}(?<={_DIGIT}{{2}})(?={_DIGIT})"
    rf"|[〇零十百千万亿](?={_DIGIT}|{_UNIT}|[〇零])|\d(?=[万亿])"
)
_DOTTED_NAME = re.compile("(?<=[hna])·(?=[hna])")
_THOUSANDS = re.compile(r"(?<![\d，])\d{1,3}(?:，\d{3})+(?!\d)")


def settled_gaps(batch: Batch, believed: Array, unbroken: Array) -> Array:
    """The finder's log-odds, but for the gaps that the characters themselves settle."""
    gaps = np.append(np.clip(believed, -_CERTAIN / 2, _CERTAIN / 2), _CERTAIN).astype(np.float64)
    marks = np.flatnonzero(batch.is_kind(" -%"))
    gaps[marks] = gaps[marks + 1] = _CERTAIN
    for run in (*_LATIN.finditer(batch.kinds), *_THOUSANDS.finditer(batch.text)):
        gaps[run.start() + 1 : run.end()] = -2 * LIKELY
    for gap in _INSIDE_A_NUMERAL.finditer(batch.text):
        gaps[gap.end()] -= 2 * LIKELY  # not certain: 统一/十年
    for dot in _DOTTED_NAME.finditer(batch.kinds):
        gaps[dot.start() : dot.end() + 1] = -2 * LIKELY
    gaps[:-1][unbroken] = -_CERTAIN
    return gaps


def open_spans(gaps: Array) -> Array:
    """Each character, and each likely span, as `start * len(gaps) + end`."""
    width = len(gaps)
    points = np.flatnonzero(gaps > -LIKELY)
    firsts = np.arange(len(points) - 1)
    spans = [np.arange(width - 1) * (width + 1) + 1]
    for pieces in range(1, _MOST_PIECES + 1):
        spans.append(points[firsts] * width + points[firsts + pieces])
        if not len(firsts := firsts[gaps[points[firsts + pieces]] < LIKELY]):
            break
    return np.concatenate(spans)
