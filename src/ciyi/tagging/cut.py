"""Cut a batch into words, once: score every candidate span, and take the best path."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import repeat

import numpy as np

from ciyi.records import Array
from ciyi.tagging.candidates import LEXICON, NAME, ORDINARY, PHRASE, Candidates, Claim
from ciyi.tagging.gaps import LIKELY, open_spans, settled_gaps
from ciyi.tagging.lattice import Lattice
from ciyi.tagging.method import Evidence, sigmoid
from ciyi.tagging.tokens import BRANDED_KINDS, CLAIMED, NAME_KINDS, NUMBER, UNKNOWN, WORD, Token
from ciyi.text.batch import Batch

# A span has a score, in log-odds, for each kind of token that it might be.
_KINDS = np.array([WORD, CLAIMED, NUMBER, UNKNOWN, *NAME_KINDS], object)
_AS_WORD, _AS_CLAIMED, _AS_NUMBER, _AS_UNKNOWN, _AS_NAMES = 0, 1, 2, 3, slice(4, None)
_IS_BRANDED = np.array([kind in BRANDED_KINDS for kind in _KINDS])
_NEVER = -1e4
_TIE = 0.02  # settles which of two kinds with the same odds wins


class Cut:
    """`tokens` cover all of the batch but spaces and punctuation. No `refused` span is one."""

    def __init__(
        self,
        batch: Batch,
        candidates: Candidates,
        evidence: Evidence,
        refused: Sequence[Claim] = (),
    ) -> None:
        starts, ends, options = _scored_spans(batch, candidates, evidence, refused)
        lattice = Lattice(starts, ends, options.max(axis=1), len(batch.text))
        kinds, path, doubt = options.argmax(axis=1), lattice.path, evidence.settings.doubt
        self._lattice, self._is_branded, self._doubt = lattice, _IS_BRANDED[kinds], doubt

        is_kept = _sums(batch.is_kind("hnad"), starts[path], ends[path]) > 0
        is_kept |= kinds[path] == _AS_CLAIMED
        path, standings = path[is_kept], sigmoid(lattice.leads()[is_kept] / doubt)
        as_name = sigmoid((options[:, _AS_NAMES].max(axis=1) - options[:, _AS_WORD])[path] / doubt)
        tokens = _tokens(batch.text, starts[path], ends[path], kinds[path], standings, as_name)
        self.tokens = _with_splits(tokens, evidence.claims)

    def brand_standing(self, brand: Token) -> float:
        """A firm's name is no rival to a brand that it holds: either cut gives the brand."""
        lead = self._lattice.lead(brand.start, brand.end, self._is_branded)
        return float(sigmoid(np.array(lead / self._doubt)))


def _scored_spans(
    batch: Batch, candidates: Candidates, evidence: Evidence, refused: Sequence[Claim]
) -> tuple[Array, Array, Array]:
    """Each candidate's start, its end, and its score for each kind of token."""
    size = len(batch.text)
    gaps = settled_gaps(batch, evidence.gaps - evidence.settings.cut_cost, candidates.unbroken)
    # A span is numbered by its start and its end, so that sorting the numbers sorts the spans.
    claimed = {
        start * (size + 1) + end: one for one in evidence.claims for start, end in one.ranges
    }
    listed = candidates.listed.starts * (size + 1) + candidates.listed.ends
    spans = np.sort(np.concatenate([listed, open_spans(gaps), np.fromiter(claimed, np.int64)]))
    is_first = np.concatenate([[True], spans[1:] > spans[:-1]])
    spans = spans[is_first]  # several times as fast as np.unique
    starts, ends = np.divmod(spans, size + 1)
    lists = np.zeros(len(spans), np.int64)
    lists[spans.searchsorted(listed)] = candidates.listed.lists

    options = _scores(batch, evidence, gaps, starts, ends, lists)
    for span, claim in claimed.items():
        row = spans.searchsorted(span)
        options[row, _AS_CLAIMED] = _claim_score(claim, evidence, gaps, starts[row], ends[row])
    for ((start, end),) in (claim.ranges for claim in refused):
        row = spans.searchsorted(start * (size + 1) + end)
        if end - start > 1 and spans[row] == start * (size + 1) + end:
            options[row] = _NEVER
    return starts, ends, options


def _scores(
    batch: Batch, evidence: Evidence, gaps: Array, starts: Array, ends: Array, lists: Array
) -> Array:
    """(spans, kinds of token), against cutting the span at every gap."""
    settings, lengths = evidence.settings, ends - starts
    joined = -_sums(gaps, starts + 1, ends)
    is_word = (lists & LEXICON > 0) | ((lists & PHRASE == 0) & (lists > 0)) | (lengths == 1)
    has_han, has_letters, has_digits = (
        _sums(batch.is_kind(kinds), starts, ends) > 0 for kinds in ("hn", "ha", "nd")
    )
    is_number = has_digits & ~has_letters & (lists & LEXICON == 0)
    is_only_a_name = lists & (NAME | ORDINARY | LEXICON) == NAME
    as_unknown = joined - settings.unknown_cost * has_han - _TIE
    as_name = joined - settings.name_cost * (lists & NAME == 0) + LIKELY * is_only_a_name
    as_names = as_name[:, None] + settings.name_weight * _sums(evidence.names, starts, ends)

    options = np.full((len(starts), len(_KINDS)), _NEVER, order="F")  # it is used by column
    options[:, _AS_WORD] = np.where(is_word, joined, _NEVER)
    options[:, _AS_NUMBER] = np.where(is_number, joined + _TIE / 2, _NEVER)
    options[:, _AS_UNKNOWN] = np.where(lists & PHRASE, _NEVER, as_unknown)
    options[:, _AS_NAMES] = np.where((has_han | has_letters)[:, None], as_names, _NEVER)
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
    for claim in (claim for claim in claims if len(claim.ranges) > 1):
        rows = [bisect_left(tokens, part) % len(tokens) for part in claim.ranges]
        if tuple(tokens[row][:2] for row in rows) == claim.ranges:
            for row, part in zip(rows, claim.ranges, strict=True):
                tokens[row] = Token(*part, claim.key, CLAIMED, claim.probability, claim.ranges)
    return tokens


def _sums(values: Array, starts: Array, ends: Array) -> Array:
    """Over each span, in whole steps, so that a sum doesn't depend on what came before it."""
    totals = np.zeros((len(values) + 1, *values.shape[1:]), np.int64)
    np.rint(values * 1024.0).astype(np.int64).cumsum(axis=0, out=totals[1:])
    sums: Array = (totals[ends] - totals[starts]) / 1024
    return sums
