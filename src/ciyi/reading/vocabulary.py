"""A text's vocabulary: a row for each word and sense."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from ciyi.corpus.inputs import Corpus
from ciyi.corpus.items import Item, Selection, tag_items
from ciyi.corpus.job import overlapped
from ciyi.corpus.reading import InputFormat, Reader
from ciyi.corpus.runs import Paths, corpus_of
from ciyi.errors import require_extra
from ciyi.formats.aligned import aligned, clipped
from ciyi.formats.documents.prose import described
from ciyi.formats.rows import cell_text
from ciyi.formats.sources import PathLike
from ciyi.formats.workbook import workbook_bytes
from ciyi.formats.writers import json_bytes, table_bytes
from ciyi.model import Model
from ciyi.output import Destination
from ciyi.progress import Progress, silent
from ciyi.reading.credit import credit_of
from ciyi.reading.deck import deck_bytes
from ciyi.reading.level import Known, Level
from ciyi.records import Word
from ciyi.text.line import key_of

VocabularyFormat = Literal["table", "tsv", "csv", "xlsx", "jsonl", "apkg"]

_SENTENCE_END = re.compile(
    r"""(?:[。！？!?\n]|(?<![\x00-\x7f])\.(?![a-zA-Z\d.]))[。！？!?”’」』）)]*"""
)
_GOOD_LENGTHS = range(8, 41)  # of an example: enough to show the sense, and fit for a card
_MOST_CONTEXT = 60  # characters on each side of the word
_WIDEST_SHOWN = 36  # terminal cells


class VocabularyRow(NamedTuple):
    """One sense of a word. `written`, `file`, `line` and `place` are those of its `example`."""

    word: str
    sense: str | None
    pinyin: str | None
    en: str | None
    gloss: str | None
    count: int  # type: ignore[assignment]  # the column's name, though a tuple has such a method
    rank: int | None
    example: str
    written: str
    file: str
    line: int
    place: str


def vocabulary(
    model: Model,
    inputs: Paths = None,
    output: PathLike | None = None,
    *,
    text: str | None = None,
    rarer_than: int = 0,
    known: Known = None,
    input_format: InputFormat | None = None,
    field: str | None = None,
    encoding: str | None = None,
    format: str | None = None,
    deck: str | None = None,
    force: bool = False,
    also_read: Iterable[Path | None] = (),
    progress: Progress = silent,
) -> list[VocabularyRow]:
    """The words and senses of files, or of `text`, from the most used down.

    It leaves out the `rarer_than` commonest words and those that are `known`: a file, or a list
    of words. With an `output` it also writes the rows, as `ciyi vocabulary` does.
    """
    corpus = corpus_of(inputs, text, Reader(input_format, field, encoding))
    level = Level(model, rarer_than, known)
    if output is None:
        return _rows(model, corpus, level, progress)
    read = [*corpus.files, *level.files, *also_read]
    destination = Destination(output, format, get_args(VocabularyFormat), read, force)
    if destination.format == "apkg":
        require_extra("documents", "genanki")
    rows = _rows(model, corpus, level, progress)
    name = deck or (destination.path.stem if destination.path else "ciyi")
    destination.write([_written(rows, destination.format, name, credit_of(model))])
    return rows


def _rows(model: Model, corpus: Corpus, level: Level, progress: Progress) -> list[VocabularyRow]:
    def tagged(items: list[Item]) -> Iterable[tuple[Item, list[Word]]]:
        return zip(items, tag_items(model, items, Selection(all_words=True)), strict=True)

    counts: Counter[tuple[str | None, ...]] = Counter()
    best: dict[tuple[str | None, ...], tuple[tuple[int, float], VocabularyRow]] = {}
    for chunk in overlapped(tagged, corpus.chunks(progress)):
        for item, words in chunk:
            counted = (word for word in words if not word.is_later_part and level.needs_help(word))
            for word, example in _with_sentences(item.text, counted):
                # Outside the lexicon, a reading or a name's meaning is all that parts two uses.
                key = (word.word, word.sense) if word.sense else (word.word, word.pinyin, word.en)
                counts[key] += 1
                merit = _merit(word, example)
                if key not in best or merit > best[key][0]:
                    best[key] = merit, _row(word, example, item, model.rank(word.word))
    return [best[key][1]._replace(count=count) for key, count in counts.most_common()]


def _with_sentences(text: str, words: Iterable[Word]) -> Iterator[tuple[Word, str]]:
    bounds = [0, *(ending.end() for ending in _SENTENCE_END.finditer(text)), len(text)]
    for word in words:
        end = word.parts[-1][1] if word.parts else word.end
        first = max(bounds[bisect_right(bounds, word.start) - 1], word.start - _MOST_CONTEXT)
        last = min(bounds[bisect_right(bounds, end - 1)], end + _MOST_CONTEXT)
        yield word, text[first:last].strip()


def _merit(word: Word, example: str) -> tuple[int, float]:
    """A card shouldn't teach a sense from a use that may have another."""
    misfit = max(_GOOD_LENGTHS[0] - len(example), (len(example) - _GOOD_LENGTHS[-1]) // 10, 0)
    sureness = word.standing if word.confidence is None else word.confidence
    return int(sureness >= 0.8), sureness - misfit


def _row(word: Word, example: str, item: Item, rank: int | None) -> VocabularyRow:
    written = "".join(item.text[start:end] for start, end in word.parts) or word.text
    if word.parts and key_of(written) != key_of(word.word):  # its object came first
        written = word.word
    meaning = word.word, word.sense, word.pinyin, word.en, word.gloss
    place = item.file, item.line, described(item.place)
    return VocabularyRow(*meaning, 0, rank, example, written, *place)


def _written(rows: Sequence[VocabularyRow], format: str, name: str, credit: str) -> bytes | str:
    if format == "apkg":
        return deck_bytes((row._asdict() for row in rows), name, credit)
    if format == "jsonl":
        return b"".join(json_bytes(row._asdict() | {"credit": credit}) for row in rows)
    if format == "table":
        shown = ((r.count, r.written, r.sense, r.pinyin, r.en, r.example) for r in rows)
        cells = ([clipped(cell_text(cell), _WIDEST_SHOWN) for cell in row] for row in shown)
        return aligned(cells) + f"\n{credit}\n" * bool(rows)
    header = [*VocabularyRow._fields, "credit"]
    table = [header, *([*map(cell_text, row), credit] for row in rows)]
    if format == "xlsx":
        return workbook_bytes(table, counts=[*map(header.index, ("count", "rank", "line"))])
    return table_bytes(table, format)
