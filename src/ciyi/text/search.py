"""Find every place where a known word's characters occur, whether or not it is a word there."""

from collections.abc import Iterable, Iterator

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


def _inside_latin(text: str, place: int) -> bool:
    """Whether a cut here would break a run of letters, as `go` would in `google`."""
    pair = text[max(place - 1, 0) : place + 1]
    return len(pair) == 2 and pair.isascii() and (pair.isalpha() or pair.isdigit())
