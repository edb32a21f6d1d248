"""Stream a corpus as items, whatever form its files have."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, get_args

from ciyi import limits
from ciyi.corpus import conllu
from ciyi.corpus.items import Item
from ciyi.errors import CiyiError
from ciyi.formats import wrapping
from ciyi.formats.columns import header_strength, text_columns
from ciyi.formats.decoding import file_lines, split_lines, stream_lines
from ciyi.formats.documents import DOCUMENT_KINDS, KIND_OF_ENDING, open_document, read_document
from ciyi.formats.documents.prose import Document
from ciyi.formats.kinds import ending_of, require_text
from ciyi.formats.row_reader import SURE, delimited_rows, filled_width, json_records
from ciyi.progress import notify, sized_batches
from ciyi.text.word_tags import spaced_tokens, tagged_tokens

InputFormat = Literal[
    "raw",
    "wrapped",
    "spaced",
    "tagged",
    "conllu",
    "jsonl",
    "csv",
    "tsv",
    "markdown",
    "html",
    "epub",
    "docx",
    "srt",
    "ass",
    "vtt",
]

CHARACTERS_PER_CHUNK = 8_000

_TOKENS_OF = {"spaced": spaced_tokens, "tagged": tagged_tokens}
_FORMAT_OF_ENDING = KIND_OF_ENDING | {
    "conllu": "conllu",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "jsonl",
    "csv": "csv",
    "tsv": "tsv",
}


@dataclass(frozen=True)
class Reader:
    input_format: InputFormat | None = None  # None: by each file's ending, and else raw
    field: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if self.input_format not in (None, *(kinds := get_args(InputFormat))):
            raise CiyiError(f"There is no input format “{self.input_format}”. Choose from {kinds}.")

    def file_chunks(self, paths: Iterable[Path]) -> Iterator[list[Item]]:
        """Chunks that depend on the files' contents alone, so that a run can be repeated."""
        return chunked(item for path in paths for item in self._file_items(path))

    def format_of(self, path: Path | None) -> str | None:
        ending = ending_of(path) if path else ""
        return self.input_format or _FORMAT_OF_ENDING.get(ending, "jsonl" if self.field else None)

    def piped_chunks(self, name: str, stream: io.BufferedIOBase) -> Iterator[list[Item]]:
        if self.input_format in DOCUMENT_KINDS:
            data = stream.read(limits.DOCUMENT_BYTES + 1)
            document = read_document(data, name, self.input_format, self.encoding)
            return chunked(_paragraph_items(name, document))
        batches = stream_lines(stream, self.encoding or "utf-8", name, keep_ends=True)
        return self.stream_chunks(name, batches)

    def stream_chunks(self, name: str, batches: Iterable[list[str]]) -> Iterator[list[Item]]:
        """Chunks of batches of lines. Text and jsonl are passed on as soon as they arrive."""
        kind = self.format_of(None)
        if kind in DOCUMENT_KINDS:
            data = "\n".join(chain.from_iterable(batches)).encode(errors="replace")
            yield from chunked(_paragraph_items(name, read_document(data, name, kind, "utf-8")))
            return
        if kind in {"wrapped", "conllu", "csv", "tsv"}:
            yield from chunked(self._items(name, chain.from_iterable(batches), kind))
            return
        done = 0
        for lines in batches:
            if kind is None and not done:
                _refuse_wrapped(name, lines[: wrapping.LINES_SAMPLED])
            yield from chunked(self._items(name, lines, kind, done + 1))
            done += len(lines)

    def _file_items(self, path: Path) -> Iterator[Item]:
        if (kind := self.format_of(path)) in DOCUMENT_KINDS:
            return _paragraph_items(str(path), open_document(path, kind, self.encoding))
        if self.input_format is None:
            require_text(path)
        lines = chain.from_iterable(file_lines(path, self.encoding, keep_ends=True))
        if kind is None:
            opening = list(islice(lines, wrapping.LINES_SAMPLED))
            kind = "conllu" if conllu.is_conllu(map(_without_end, opening)) else "raw"
            _refuse_wrapped(str(path), opening)
            lines = chain(opening, lines)
        return self._items(str(path), lines, kind)

    def _items(
        self, name: str, lines: Iterable[str], kind: str | None, first: int = 1
    ) -> Iterator[Item]:
        if kind == "jsonl":
            return (self._item(name, *pair) for pair in json_records(name, lines, first=first))
        if kind in {"csv", "tsv"}:
            return (self._item(name, *pair) for pair in self._rows(name, lines, kind))
        lines = map(_without_end, lines)
        if kind == "conllu":
            return conllu.read_sentences(name, lines)
        numbered = wrapping.paragraphs(lines) if kind == "wrapped" else enumerate(lines, first)
        cut = _TOKENS_OF.get(kind or "raw")
        return (Item(name, number, text, cut(text) if cut else None) for number, text in numbered)

    def _item(self, name: str, number: int, record: Any) -> Item:
        if not isinstance(record, dict):
            raise CiyiError(
                f"{name}, line {number}: not a JSON object. Mend it, or give the right "
                "--input-format."
            )
        if len(fields := _text_fields(self.field, tuple(record))) != 1:
            raise self._no_text_field(f"{name}, line {number}", record)
        text = "" if record[fields[0]] is None else record[fields[0]]
        if not isinstance(text, str) or len(text) > limits.LINE_CHARACTERS:
            raise CiyiError(
                f"{name}, line {number}: {fields[0]} must be a string, within the limit of "
                f"{limits.LINE_CHARACTERS:,} characters. Mend it, or name another with --field."
            )
        return Item(name, number, text, fields=record)

    def _rows(
        self, name: str, lines: Iterable[str], kind: str
    ) -> Iterator[tuple[int, Mapping[str, str]]]:
        rows = delimited_rows(name, lines, self._header_strength, is_csv=kind == "csv")
        header = rows.header[: filled_width(rows.header)]
        if header and not rows.is_named:
            raise self._no_text_field(name, header)
        for number, cells in rows.body:
            if len(set(header)) < len(header) or filled_width(cells) > len(header):
                raise CiyiError(
                    f"{name}, row {number}: its cells don't match the header. Give every column "
                    "a name of its own, and put quotes around a cell that holds the separator."
                )
            yield number, dict(zip(header, cells + [""] * len(header), strict=False))

    def _header_strength(self, cells: Sequence[str]) -> int:
        if not _text_fields(self.field, tuple(cells)):
            return 0
        return SURE if self.field else header_strength(cells)

    def _no_text_field(self, place: str, names: Iterable[str]) -> CiyiError:
        return CiyiError(
            f"{place}: no one field is named {self.field or 'text'}. "
            f"Name the one that holds the text with --field: {', '.join(names)[:200]}."
        )


def text_lines(text: str) -> list[str]:
    """Text in memory, split as a file would be."""
    return [*map(_without_end, split_lines(text))] or [""]


def text_items(text: str) -> list[Item]:
    return [Item("the text", number, line) for number, line in enumerate(text_lines(text), 1)]


def chunked(items: Iterable[Item]) -> Iterator[list[Item]]:
    return sized_batches(items, _size, CHARACTERS_PER_CHUNK)


def _paragraph_items(name: str, document: Document) -> Iterator[Item]:
    if not document.paragraphs:
        notify(f"{name} has no prose to read.")
    paragraphs = document.paragraphs
    texts = [paragraph.text for paragraph in paragraphs]
    is_cues = any("cue" in paragraph.place for paragraph in paragraphs[:1])
    numbered = enumerate(texts, 1) if is_cues else wrapping.unwrapped(texts)
    return (Item(name, n, text, place=paragraphs[n - 1].place) for n, text in numbered)


@lru_cache(maxsize=32)  # a corpus's records repeat the same few sets of names
def _text_fields(field: str | None, names: tuple[str, ...]) -> list[str]:
    return text_columns(names) if field is None else [n for n in names if n.strip() == field][:1]


def _refuse_wrapped(name: str, opening: Sequence[str]) -> None:
    if cut := wrapping.first_cut_word(opening):
        raise CiyiError(
            f"{name} seems to be wrapped at a fixed width: line {cut[0]} ends inside {cut[1]}. "
            "Give --input-format wrapped to join each paragraph's lines, or raw to read each alone."
        )


def _without_end(line: str) -> str:
    return line.rstrip("\r\n")


def _size(item: Item) -> int:
    """Other fields and the item itself take memory too, even where the text is empty."""
    return len(item.text) + 2 + (len(str(item.fields)) // 50 if item.fields else 0)
