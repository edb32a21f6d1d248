"""Find every place where a known word's characters occur, whether or not it is a word there."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from ciyi.text.line import Line, Span


class WordSearch:
    def __init__(self, keys: Iterable[str]) -> None:
        self._keys = frozenset(keys)
        lengths: dict[str, set[int]] = {}
        for key in self._keys:
            lengths.setdefault(key[0], set()).add(len(key))
        self._lengths_by_initial = {initial: sorted(found) for initial, found in lengths.items()}

    def occurrences(self, line: Line) -> Iterator[Span]:
        """In order of start and then of length. Occurrences may overlap."""
        text = line.folded
        for start, initial in enumerate(text):
            for length in self._lengths_by_initial.get(initial, ()):
                end = start + length
                if end > len(text) or text[start:end] not in self._keys:
                    continue
                if not (_inside_latin(text, start) or _inside_latin(text, end)):
                    yield Span(line, start, end)


def contains_any(text: str, keys: frozenset[str]) -> bool:
    return _pattern(keys).search(text) is not None


def with_rivals(spans: Sequence[Span], keys: frozenset[str]) -> list[Span]:
    """The spans of `keys`, and those that overlap them and so might win their characters."""
    contested = {place for span in spans if span.key in keys for place in _places(span)}
    return [span for span in spans if not contested.isdisjoint(_places(span))]


def strongest_spans(claims: Mapping[Span, float]) -> list[Span]:
    """The spans of one line that beat every span they overlap, by length and then by strength."""
    winner_at: dict[int, Span] = {}
    for span in sorted(claims, key=lambda span: (span.end - span.start, claims[span])):
        winner_at.update(dict.fromkeys(_places(span), span))
    return [span for span in claims if all(winner_at[place] is span for place in _places(span))]


def _places(span: Span) -> range:
    return range(span.start, span.end)


@lru_cache(maxsize=8)
def _pattern(keys: frozenset[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, keys)))


def _inside_latin(text: str, place: int) -> bool:
    """Whether a cut here would break a run of letters, as `go` would in `google`."""
    pair = text[max(place - 1, 0) : place + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())
