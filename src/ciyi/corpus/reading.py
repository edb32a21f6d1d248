"""Stream a corpus as items, whatever form its files have."""

import glob
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal

from ciyi import limits
from ciyi.corpus import conllu
from ciyi.corpus.items import (
    Item,
    Tokens,
    has_chinese,
    looks_spaced,
    looks_tagged,
    spaced_tokens,
    tagged_tokens,
)
from ciyi.errors import CiyiError
from ciyi.formats.columns import columns_of
from ciyi.formats.decoding import file_lines
from ciyi.formats.delimited import stream_rows
from ciyi.progress import sized_batches

InputFormat = Literal["raw", "spaced", "tagged", "conllu", "jsonl", "csv", "tsv"]

PARTIAL_ENDING = ".partial"

_CHARACTERS_PER_CHUNK = 8_000
_LINES_SAMPLED = 50
_NOT_TEXT = re.compile(r".*\.(xlsx?|docx?|pdf|zip|7z|rar|bz2|xz|zst|tgz|tar(\.gz)?)", re.IGNORECASE)
_FORMAT_OF_ENDING = {
    "conllu": "conllu",
    "jsonl": "jsonl",
    "ndjson": "jsonl",
    "json": "jsonl",
    "csv": "csv",
    "tsv": "tsv",
}


@dataclass(frozen=True)
class Reader:
    input_format: InputFormat | None = None  # None: by each file's ending and first lines
    field: str | None = None
    encoding: str | None = None

    def file_chunks(self, paths: Iterable[Path]) -> Iterator[list[Item]]:
        """Chunks that depend on the files' contents alone, so that a run can be repeated."""
        return chunked(item for path in paths for item in self._file_items(path))

    def format_of(self, path: Path | None) -> str | None:
        ending = Path(path.name.lower().removesuffix(".gz")).suffix[1:] if path else ""
        return self.input_format or _FORMAT_OF_ENDING.get(ending, "jsonl" if self.field else None)

    def stream_chunks(self, name: str, batches: Iterable[list[str]]) -> Iterator[list[Item]]:
        """Chunks of a pipe. Lines of text or jsonl are passed on as soon as they arrive."""
        kind = self.format_of(None)
        if kind in {"conllu", "csv", "tsv"}:
            yield from chunked(self._items(name, chain.from_iterable(batches), kind))
            return
        done = 0
        for lines in batches:
            yield from chunked(self._items(name, lines, kind, done + 1))
            done += len(lines)

    def _file_items(self, path: Path) -> Iterator[Item]:
        if _NOT_TEXT.fullmatch(path.name):
            raise CiyiError(f"{path} is not a text file. Unpack or save it as text, jsonl or csv.")
        lines = chain.from_iterable(file_lines(path, self.encoding))
        kind = self.format_of(path)
        if kind is None:
            opening = list(islice(lines, _LINES_SAMPLED))
            kind, lines = _usual_format(opening), chain(opening, lines)
        return self._items(str(path), lines, kind)

    def _items(
        self, name: str, lines: Iterable[str], kind: str | None, first: int = 1
    ) -> Iterator[Item]:
        if kind == "conllu":
            return conllu.read_sentences(name, lines)
        if kind == "jsonl":
            return (self._record_item(name, *pair) for pair in _json_records(name, lines, first))
        if kind in {"csv", "tsv"}:
            return (self._record_item(name, *pair) for pair in self._rows(name, lines, kind))
        return (Item(name, n, text, _tokens(text, kind)) for n, text in enumerate(lines, first))

    def _record_item(self, name: str, number: int, record: Mapping[str, Any]) -> Item:
        field = self._text_field(record)
        if field is None:
            raise CiyiError(
                f"{name}, line {number}: no field is named {self.field or 'text'}. "
                f"Name the one that holds the text with --field: {', '.join(record)[:200]}."
            )
        text = "" if record[field] is None else record[field]
        if not isinstance(text, str) or len(text) > limits.LINE_CHARACTERS:
            raise CiyiError(
                f"{name}, line {number}: {field} must be a string, within the limit of "
                f"{limits.LINE_CHARACTERS:,} characters. Mend it, or name another with --field."
            )
        return Item(name, number, text, _tokens(text, None), record)

    def _text_field(self, names: Iterable[str]) -> str | None:
        if self.field is None:
            return _text_column(tuple(names))
        return next((name for name in names if name.strip() == self.field), None)

    def _rows(
        self, name: str, lines: Iterable[str], kind: str
    ) -> Iterator[tuple[int, dict[str, str]]]:
        lines = (part for line in lines for part in io.StringIO(line + "\n", newline=""))
        opening = list(islice(lines, _LINES_SAMPLED))
        # The header is the first line that, under some delimiter, names the text's column.
        splits = [
            (index, len(cells), delimiter)
            for index, line in enumerate(opening)
            for delimiter in (",;\t" if kind == "csv" else "\t,;")
            if self._text_field(cells := [cell.strip('"\r\n') for cell in line.split(delimiter)])
        ]
        usual = (0, 0, "," if kind == "csv" else "\t")
        start, _, delimiter = min(splits, key=lambda s: (s[0], -s[1]), default=usual)
        header: list[str] = []
        for number, cells in stream_rows(chain(opening[start:], lines), delimiter, name):
            number += start
            if not header:
                header = cells
                while header and not header[-1]:  # Excel saves columns that were once used
                    header.pop()
            elif len(set(header)) < len(header) or any(cells[len(header) :]):
                raise CiyiError(
                    f"{name}, row {number}: its cells don't match the header. Give every column "
                    "a name of its own, and put quotes around a cell that holds the separator."
                )
            elif "".join(cells).strip():
                yield number, dict(zip(header, cells + [""] * len(header), strict=False))


def text_lines(text: str) -> list[str]:
    """Text in memory, split as a file would be."""
    return [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")]


def text_items(text: str) -> list[Item]:
    return list(chain.from_iterable(Reader().stream_chunks("the text", [text_lines(text)])))


def chunked(items: Iterable[Item]) -> Iterator[list[Item]]:
    return sized_batches(items, _size, _CHARACTERS_PER_CHUNK)


def corpus_files(inputs: Sequence[str]) -> list[Path]:
    """The files that paths, folders and globs stand for: each once, and in a fixed order."""
    files: dict[Path, Path] = {}
    for given in inputs:
        matches = [given] if Path(given).exists() else glob.glob(given, recursive=True)  # noqa: PTH207
        found = [file for match in sorted(matches) for file in _files_under(Path(match))]
        if not found:
            raise CiyiError(f"{given} does not exist, or holds no files. Check the path.")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif path.suffix != PARTIAL_ENDING:
        for child in sorted(path.iterdir()):
            if not child.name.startswith("."):
                yield from _files_under(child)


@lru_cache(maxsize=32)  # a corpus's records repeat the same few sets of names
def _text_column(names: tuple[str, ...]) -> str | None:
    columns = columns_of(names)
    return names[columns.index("text")] if "text" in columns else None


def _size(item: Item) -> int:
    """Other fields and the item itself take memory too, even where the text is empty."""
    return len(item.text) + 2 + (len(str(item.fields)) // 50 if item.fields else 0)


def _usual_format(lines: Sequence[str]) -> str | None:
    """How most of these lines are cut, for the short ones that can't show it themselves."""
    if any(line.startswith("1\t") and line.count("\t") == 9 for line in lines):
        return "conllu"
    chinese = [line for line in lines if has_chinese(line)]
    for kind, looks_so in (("tagged", looks_tagged), ("spaced", looks_spaced)):
        if sum(map(looks_so, chinese)) > 0.7 * len(chinese):
            return kind
    return None


def _tokens(text: str, kind: str | None) -> Tokens | None:
    if kind == "raw":
        return None
    if kind == "tagged" or looks_tagged(text):
        return tagged_tokens(text)
    return spaced_tokens(text) if kind == "spaced" or looks_spaced(text) else None


def _json_records(
    name: str, lines: Iterable[str], first: int
) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, first):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise CiyiError(
                f"{name}, line {number}: not a JSON object. Mend it, or give the right "
                "--input-format."
            )
        yield number, record
