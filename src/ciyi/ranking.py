"""From a span's features to its ranked senses."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from ciyi.methods.interface import Method, softmax
from ciyi.records import Array, Choice, Entry, Word
from ciyi.text.line import Span

_DECIMALS = 6


def ranked_words(
    method: Method, entries: Mapping[str, Entry], spans: Sequence[Span], features: Array
) -> dict[Span, Word]:
    """A word for each span of an ambiguous entry. `features` has a row for each span."""
    rows_by_key: dict[str, list[int]] = {}
    for row, span in enumerate(spans):
        rows_by_key.setdefault(span.key, []).append(row)
    words: dict[Span, Word] = {}
    for key, rows in rows_by_key.items():
        uses = [spans[row] for row in rows]
        words.update(zip(uses, _ranked(method, entries[key], uses, features[rows]), strict=True))
    return words


def plain_word(span: Span, entry: Entry | None = None) -> Word:
    """A word with nothing to rank: it has one sense, or the model lacks it."""
    ranking = (Choice(entry.senses[0], 1.0),) if entry else ()
    return Word(span.start, span.end, span.text, entry.word if entry else span.key, ranking)


def correction(entry: Entry, span: Span) -> str | None:
    """The sense that the user gave to this very use."""
    return entry.corrections.get(span.context().digest()) if entry.corrections else None


def _ranked(method: Method, entry: Entry, uses: Sequence[Span], features: Array) -> Iterator[Word]:
    senses, word = entry.senses, entry.word
    chances = softmax(entry.sharpness * method.score(entry.head, features).astype(np.float64))
    for row, span in enumerate(uses if entry.corrections else ()):
        if corrected := correction(entry, span):
            chances[row] = [sense.sense == corrected for sense in senses]
    orders = (-chances).argsort(axis=1, kind="stable").tolist()
    distances = method.distance(entry.head, features).tolist()
    rounded = chances.round(_DECIMALS).tolist()
    for span, order, chance, distance in zip(uses, orders, rounded, distances, strict=True):
        ranking = tuple([Choice(senses[index], chance[index]) for index in order])
        yield Word(span.start, span.end, span.text, word, ranking, distance)
