"""Find every place where a known word's characters occur, whether or not it is a word there."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from ciyi.text.line import Line, Span

_RUNS = re.compile("[a-z]{2,}|[0-9]{2,}")
_WORD_SEPARATORS = re.compile(r"[,，、;；\t\r\n]")


class WordSearch:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = frozenset(keys)
        lengths: dict[str, set[int]] = {}
        for key in self._keys:
            lengths.setdefault(key[0], set()).add(len(key))
        self._lengths_by_initial = {initial: sorted(found) for initial, found in lengths.items()}

    def occurrences(self, line: Line) -> list[Span]:
        """In order of start and then of length. Occurrences may overlap."""
        text, keys, lengths_of = line.folded, self._keys, self._lengths_by_initial.get
        # `go` is no occurrence in `google`, nor `5` in `365`.
        uncut = {gap for run in _RUNS.finditer(text) for gap in range(run.start() + 1, run.end())}
        return [
            Span(line, start, end)
            for start, initial in enumerate(text)
            for length in lengths_of(initial, ())
            if text[start : (end := start + length)] in keys
            and end <= len(text)
            and start not in uncut
            and end not in uncut
        ]


def split_words(listing: str) -> list[str]:
    return [word for part in _WORD_SEPARATORS.split(listing) if (word := part.strip())]


def contains_any(text: str, keys: frozenset[str]) -> bool:
    return _pattern(keys).search(text) is not None


def with_rivals(spans: Sequence[Span], keys: frozenset[str]) -> list[Span]:
    """The spans of `keys`, and those that overlap them and so might win their characters."""
    contested = {place for span in spans if span.key in keys for place in _places(span)}
    return [span for span in spans if not contested.isdisjoint(_places(span))]


def strongest_spans(claims: Mapping[Span, float]) -> list[Span]:
    """Of a line's spans, in order, those whose strength times length beats their rivals'."""
    if all(first.end <= second.start for first, second in pairwise(claims)):
        return list(claims)
    winner_at: dict[int, Span] = {}
    for span in sorted(claims, key=lambda span: (span.end - span.start) * claims[span]):
        winner_at.update(dict.fromkeys(_places(span), span))
    return [span for span in claims if all(winner_at[place] is span for place in _places(span))]


def _places(span: Span) -> range:
    return range(span.start, span.end)


@lru_cache(maxsize=8)
def _pattern(keys: frozenset[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, keys)))
