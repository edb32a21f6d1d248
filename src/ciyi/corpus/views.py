"""A view turns a chunk of lines into output. The run around it is the same for every view."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ciyi.corpus.items import Item
from ciyi.errors import CiyiError
from ciyi.formats.documents.prose import described
from ciyi.formats.workbook import workbook_bytes
from ciyi.formats.writers import delimited_bytes
from ciyi.model import Model

TABLE_FORMATS = ("tsv", "csv", "xlsx")
RECORD_FORMATS = ("jsonl", "csv", "tsv")  # input whose other fields are carried through
RESULT_KEY = "ciyi"


@dataclass(frozen=True)
class Layout:
    format: str
    with_file: bool = False  # results name their file, as there may be several
    with_line: bool = True  # a terminal shows line numbers
    with_place: bool = False  # a table has a column for the place in a document

    def origin(self, item: Item) -> dict[str, Any]:
        """The fields that say where an item is."""
        found: dict[str, Any] = {"file": item.file} if self.with_file else {}
        found["line"] = item.line
        if self.format == "jsonl":
            return found | ({"place": item.place} if item.place else {})
        return found | ({"place": described(item.place)} if self.with_place else {})

    def place(self, item: Item) -> str:
        return f"{item.file}:{item.line}" if self.with_file else str(item.line)

    def record(self, item: Item, name: str, result: object) -> dict[str, Any]:
        """The item, ending in its result: under `name`, or `RESULT_KEY` among its own fields."""
        if item.fields is None:
            return {**self.origin(item), "text": item.text, name: result}
        if RESULT_KEY in item.fields:
            raise CiyiError(
                f"{item.file}, line {item.line}: it has a field named {RESULT_KEY}, where the "
                "result would go. Rename that field, or give the original file."
            )
        return {**item.fields, RESULT_KEY: result}

    def table(self, rows: Iterable[Sequence[str]], is_first: bool) -> bytes:
        """A chunk's rows in one of `TABLE_FORMATS`. A workbook's wait as JSON for `workbook_of`."""
        if self.format == "xlsx":
            return json.dumps(list(rows)).encode()
        return delimited_bytes(rows, self.format, is_first)


class View(Protocol):
    """Make it a frozen dataclass: workers get it by pickle, and a resumed run compares its repr."""

    def formats(self, input_format: str | None) -> Sequence[str]:
        """Those that it can write, with the default for this input first."""

    def render(self, model: Model, items: list[Item], layout: Layout, is_first: bool) -> bytes:
        """One chunk's part of the output. The first chunk, which may be empty, has any header."""


def workbook_of(blocks: Iterable[bytes]) -> bytes:
    return workbook_bytes(row for block in blocks for row in json.loads(block))


def with_one_header(chunks: Iterator[list[Item]]) -> Iterator[list[Item]]:
    """The chunks, provided that their records all fit under the first one's columns."""
    header = None
    for chunk in chunks:
        for index, item in enumerate(chunk):
            fields = item.fields or {}
            header = list(fields) if header is None else header
            if not fields.keys() <= set(header) or (header and item.fields is None):
                raise CiyiError(
                    f"{item.file}, line {item.line}: its fields are not the first record's, so "
                    "one table can't hold both. Use --format jsonl."
                )
            if header:
                chunk[index] = item._replace(fields={name: fields.get(name) for name in header})
        yield chunk
