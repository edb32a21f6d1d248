"""Read csv, tsv, txt, xlsx, jsonl and rows in memory as one kind of table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from ciyi.errors import CiyiError, raise_together
from ciyi.formats.columns import header_strength
from ciyi.formats.decoding import read_text, split_lines
from ciyi.formats.delimited import NumberedRow, split_rows
from ciyi.formats.kinds import require_text
from ciyi.formats.row_reader import (
    Report,
    Rows,
    delimited_rows,
    filled_width,
    json_records,
    sheet_rows,
)
from ciyi.formats.values import is_missing
from ciyi.formats.workbook import read_sheets


class Row(NamedTuple):
    number: int
    cells: Mapping[int, Any]  # by column; jsonl keeps its own types, and may lack a column


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    rows: list[Row]

    def place(self, row: Row) -> str:
        return f"{self.name}, row {row.number}"


def read_tables(path: Path, encoding: str | None = None) -> list[Table]:
    """The file's table, or a workbook's tables: one for each sheet that has a header."""
    problems: list[str] = []
    if path.suffix.lower() in {".xlsx", ".xlsm"}:
        tables = _workbook_tables(path, problems.append)
    else:
        require_text(path)
        tables = _text_tables(path, read_text(path, encoding), problems.append)
    raise_together(problems)
    if not tables:
        raise CiyiError(
            f"{path}: no header row was found. Name the columns: word, sense and gloss for a "
            "lexicon, or text (and sense) for sentences."
        )
    return tables


def table_of_records(name: str, records: Iterable[tuple[int, Any]]) -> Table:
    """A table of numbered mappings. A string stands for a record with only a text."""
    columns: dict[str, int] = {}
    rows, problems = [], []
    for number, record in records:
        if isinstance(record, str) or is_missing(record):
            record = {"text": record}
        if isinstance(record, Mapping):
            cells = {columns.setdefault(str(k), len(columns)): v for k, v in record.items()}
            rows.append(Row(number, cells))
        else:
            problems.append(f'{name}, row {number}: not a record. Write it as {{"text": "…"}}.')
    raise_together(problems)
    return Table(name, list(columns), rows)


def _text_tables(path: Path, text: str, report: Report) -> list[Table]:
    name, suffix, lines = str(path), path.suffix.lower(), split_lines(text)
    if suffix in {".jsonl", ".ndjson"} or text.lstrip().startswith('{"'):
        return [table_of_records(name, json_records(name, lines, report))]
    rows = delimited_rows(name, lines, header_strength, suffix == ".csv", report)
    if rows.is_named:
        return [_table(name, rows)]
    if suffix == ".txt" and "【" in text and "\t" not in text:  # a marked sentence a line
        filled = (row for row in split_rows(lines, "\t", name) if filled_width(row[1]))
        return [_table(name, Rows(["text"], filled))]
    return []


def _workbook_tables(path: Path, report: Report) -> list[Table]:
    sheets = read_sheets(path)
    tables, headless = [], {}
    for title, numbered in sheets.items():
        name = f"{path}, sheet {title}" if len(sheets) > 1 else str(path)
        if (rows := sheet_rows(name, numbered, header_strength, report)).is_named:
            tables.append(_table(name, rows))
        elif numbered:
            headless[name] = numbered
    widths = {filled_width([*row.cells.values()]) for table in tables for row in table.rows}
    for name, numbered in headless.items():
        if data := _data_in(numbered, widths):
            report(
                f"{name}: it has {data} but no header row. Name its columns above row "
                f"{numbered[0][0]}, or hide the sheet."
            )
    return tables


def _data_in(rows: Sequence[NumberedRow], widths: set[int]) -> str | None:
    """What shows that a sheet with no header is not just notes."""
    if 2 * sum("【" in "".join(cells) for _, cells in rows) >= max(len(rows), 3):
        return "marked sentences"
    is_alike = mode(filled_width(cells) for _, cells in rows) in widths - {1}
    return "rows like another sheet's" if is_alike else None


def _table(name: str, rows: Rows) -> Table:
    return Table(name, rows.header, [Row(n, dict(enumerate(cells))) for n, cells in rows.body])
