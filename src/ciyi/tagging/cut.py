"""Cut a batch into words, once: score every candidate span, and take the best path."""

import re
from collections.abc import Sequence
from itertools import compress, repeat
from typing import NamedTuple

import numpy as np

from ciyi.records import Array, Ranges
from ciyi.tagging.candidates import LEXICON, NAME, ORDINARY, PHRASE, Candidates, Claim
from ciyi.tagging.finder import NAME_KINDS
from ciyi.tagging.lattice import best_path
from ciyi.tagging.method import Evidence
from ciyi.text.batch import Batch

# What a token is, if it is not one of the `NAME_KINDS`.
WORD, CLAIMED, NUMBER, UNKNOWN = "word", "claimed", "number", "unknown"
PIECE = "piece"  # of an unknown word or a name: it has a meaning, but doesn't stand free
_KINDS = np.array([WORD, CLAIMED, NUMBER, UNKNOWN, *NAME_KINDS])

_CERTAIN = 30.0
_LIKELY = 2.5  # an unlisted span doesn't cross a gap likelier than this, or end at one as unlikely
_MOST_PIECES = 6  # that such a span is made of
_NEVER, _TIE = -1e4, 0.02
_LATIN = re.compile("[ad]+(?:-[ad]+)*%?")  # don't, COVID-19, 3.5%
_DIGIT, _UNIT = "[一二两三四五六七八九]", "[十百千万亿]"
_INSIDE_A_NUMERAL = re.compile(
    rf"{_DIGIT}(?={_UNIT}|[〇零]|{_DIGIT}{{2}})|{_DIGIT}(?<={_DIGIT}{{2}})(?={_DIGIT})"
    rf"|[〇零十百千万亿](?={_DIGIT}|{_UNIT}|[〇零])|\d(?=[万亿])"
)
_DOTTED_NAME = re.compile("(?<=[hna])·(?=[hna])")
_THOUSANDS = re.compile(r"(?<![\d，])\d{1,3}(?:，\d{3})+(?!\d)")


class Token(NamedTuple):
    """A word of the cut, at places in a batch."""

    start: int
    end: int
    key: str
    kind: str = WORD
    standing: float = 1.0  # the probability that the cut is right here
    parts: Ranges = ()
    name_chance: float = 0.0  # that a word is a name after all

    @property
    def ranges(self) -> Ranges:
        return self.parts or ((self.start, self.end),)


def cut(
    batch: Batch, candidates: Candidates, evidence: Evidence, refused: Sequence[Claim] = ()
) -> list[Token]:
    """Tokens for all of the batch but spaces and punctuation. No `refused` span is one."""
    size = len(batch.text)
    gaps = _settled_gaps(batch, evidence.gaps - evidence.settings.cut_cost, candidates.unbroken)
    claimed = {
        start * (size + 1) + end: one for one in evidence.claims for start, end in one.ranges
    }
    listed = candidates.listed.starts * (size + 1) + candidates.listed.ends
    spans = np.sort(np.concatenate([listed, _open_spans(gaps), np.fromiter(claimed, np.int64)]))
    spans = spans[np.diff(spans, prepend=-1) > 0]  # several times as fast as np.unique
    starts, ends = np.divmod(spans, size + 1)
    lists = np.zeros(len(spans), np.int64)
    lists[spans.searchsorted(listed)] = candidates.listed.lists

    options = _scores(batch, evidence, gaps, starts, ends, lists)
    for span, claim in claimed.items():
        row = spans.searchsorted(span)
        options[row, 1] = _claim_score(claim, evidence, gaps, starts[row], ends[row])
    for ((start, end),) in (claim.ranges for claim in refused):
        row = spans.searchsorted(start * (size + 1) + end)
        if end - start > 1 and spans[row] == start * (size + 1) + end:
            options[row] = _NEVER
    path, leads = best_path(starts, ends, options.max(axis=1), size)

    is_kept = _sums(batch.is_kind("hnad"), starts[path], ends[path]) > 0
    is_kept |= options[path].argmax(axis=1) == 1
    path, leads, options = path[is_kept], leads[is_kept], options[path[is_kept]]
    doubt = evidence.settings.doubt
    as_name = _chances((options[:, -len(NAME_KINDS) :].max(axis=1) - options[:, 0]) / doubt)
    tokens = _tokens(
        batch.text,
        starts[path],
        ends[path],
        options.argmax(axis=1),
        _chances(leads / doubt),
        as_name,
    )
    return _with_splits(tokens, evidence.claims)


def _settled_gaps(batch: Batch, believed: Array, unbroken: Array) -> Array:
    """The finder's log-odds, but for the gaps that the characters themselves settle."""
    gaps = np.append(np.clip(believed, -_CERTAIN / 2, _CERTAIN / 2), _CERTAIN).astype(np.float64)
    marks = np.flatnonzero(batch.is_kind(" -%"))
    gaps[marks] = gaps[marks + 1] = _CERTAIN
    for run in (*_LATIN.finditer(batch.kinds), *_THOUSANDS.finditer(batch.text)):
        gaps[run.start() + 1 : run.end()] = -2 * _LIKELY
    for gap in _INSIDE_A_NUMERAL.finditer(batch.text):
        gaps[gap.end()] -= 2 * _LIKELY  # not certain: 统一/十年
    for dot in _DOTTED_NAME.finditer(batch.kinds):
        gaps[dot.start() : dot.end() + 1] = -2 * _LIKELY
    gaps[:-1][unbroken] = -_CERTAIN
    return gaps


def _open_spans(gaps: Array) -> Array:
    """Each character, and the spans that the finder alone might take for words."""
    width = len(gaps)
    points = np.flatnonzero(gaps > -_LIKELY)
    firsts = np.arange(len(points) - 1)
    spans = [np.arange(width - 1) * (width + 1) + 1]
    for pieces in range(1, _MOST_PIECES + 1):
        spans.append(points[firsts] * width + points[firsts + pieces])
        if not len(firsts := firsts[gaps[points[firsts + pieces]] < _LIKELY]):
            break
    return np.concatenate(spans)


def _scores(
    batch: Batch, evidence: Evidence, gaps: Array, starts: Array, ends: Array, lists: Array
) -> Array:
    """(spans, kinds of token), against cutting the span at every gap."""
    settings, lengths = evidence.settings, ends - starts
    joined = -_sums(gaps, starts + 1, ends)
    is_word = (lists & LEXICON > 0) | ((lists & PHRASE == 0) & (lists > 0)) | (lengths == 1)
    is_han, is_plain = (_sums(batch.is_kind(kinds), starts, ends) for kinds in ("hn", "ha"))
    is_number = (is_plain == 0) & (_sums(batch.is_kind("nd"), starts, ends) > 0)
    options = np.full((len(starts), len(_KINDS)), _NEVER)
    options[:, 0] = np.where(is_word, joined, _NEVER)
    options[:, 2] = np.where(is_number & (lists & LEXICON == 0), joined + _TIE / 2, _NEVER)
    options[:, 3] = np.where(
        lists & PHRASE, _NEVER, joined - settings.unknown_cost * (is_han > 0) - _TIE
    )
    named = joined[:, None] + settings.name_weight * _sums(evidence.names, starts, ends)
    cost = settings.name_cost * (lists & NAME == 0) - _LIKELY * (
        lists & (NAME | ORDINARY | LEXICON) == NAME
    )
    options[:, 4:] = np.where((is_han + is_plain > 0)[:, None], named - cost[:, None], _NEVER)
    return options


def _claim_score(claim: Claim, evidence: Evidence, gaps: Array, start: int, end: int) -> float:
    """A term does as well as any way of cutting its inside. A plain word must hold together."""
    inside = -gaps[start + 1 : end]
    as_names = evidence.settings.name_weight * evidence.names[start:end].max(axis=1)
    best_cut = np.maximum(inside, 0).sum() + np.maximum(as_names, 0).sum()
    return float(_TIE + claim.bonus + (best_cut if claim.is_term else inside.sum()))


def _tokens(
    text: str, starts: Array, ends: Array, kinds: Array, standings: Array, as_name: Array
) -> list[Token]:
    first, last = starts.tolist(), ends.tolist()
    keys = map(text.__getitem__, map(slice, first, last))
    fields = zip(
        first,
        last,
        keys,
        _KINDS[kinds].tolist(),
        standings.tolist(),
        repeat(()),
        as_name.tolist(),
        strict=False,
    )
    return list(map(tuple.__new__, repeat(Token), fields))  # several times as fast as Token(…)


def _with_splits(tokens: list[Token], claims: Sequence[Claim]) -> list[Token]:
    """Join the parts of each split word that the path has whole."""
    splits = [claim for claim in claims if len(claim.ranges) > 1]
    rows = {token[:2]: row for row, token in enumerate(tokens)} if splits else {}
    for claim in compress(splits, (all(map(rows.__contains__, c.ranges)) for c in splits)):
        for start, end in claim.ranges:
            joined = Token(start, end, claim.key, CLAIMED, claim.probability, claim.ranges)
            tokens[rows[start, end]] = joined
    return tokens


def _sums(values: Array, starts: Array, ends: Array) -> Array:
    """Over each span, in whole steps, so that a sum doesn't depend on what came before it."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]), np.int64)
    np.cumsum(np.round(values * 1024.0).astype(np.int64), axis=0, out=totals[1:])
    sums: Array = (totals[ends] - totals[starts]) / 1024
    return sums


def _chances(log_odds: Array) -> Array:
    chances: Array = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chances
