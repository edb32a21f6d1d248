"""Read csv, tsv, txt, xlsx, jsonl and rows in memory as one kind of table."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ciyi.errors import CiyiError, raise_together
from ciyi.formats.columns import header_strength
from ciyi.formats.decoding import read_text
from ciyi.formats.delimited import NumberedRow, split_rows
from ciyi.formats.workbook import read_sheets

_ROWS_SEARCHED_FOR_HEADER = 30
_CHARACTERS_SEARCHED_FOR_HEADER = 20_000
_DELIMITERS = "\t,;，"
_OTHER_SPREADSHEETS = {".xls", ".xlsb", ".ods", ".numbers", ".et"}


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
    suffix = path.suffix.lower()
    if suffix in _OTHER_SPREADSHEETS:
        raise CiyiError(f"{path}: {suffix} files can't be read. Save it as xlsx or csv.")
    if suffix in {".xlsx", ".xlsm"}:
        tables = _workbook_tables(path)
    else:
        tables = _text_tables(str(path), read_text(path, encoding), suffix)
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
        if isinstance(record, str):
            record = {"text": record}
        if isinstance(record, Mapping):
            cells = {columns.setdefault(str(k), len(columns)): v for k, v in record.items()}
            rows.append(Row(number, cells))
        else:
            problems.append(f'{name}, row {number}: not a record. Write it as {{"text": "…"}}.')
    raise_together(problems)
    return Table(name, list(columns), rows)


def _workbook_tables(path: Path) -> list[Table]:
    sheets = read_sheets(path)
    headed = {title: rows for title, rows in sheets.items() if _strongest_header(rows)[0]}
    raise_together(
        [
            f"{path}, sheet {title}: it has marked sentences but no header row. Name its "
            "columns text and sense, or hide the sheet."
            for title, rows in sheets.items()
            if title not in headed and _is_mostly_marked(rows)
        ]
    )
    return [
        _under_header(f"{path}, sheet {title}" if len(sheets) > 1 else str(path), rows)
        for title, rows in headed.items()
    ]


def _text_tables(name: str, text: str, suffix: str) -> list[Table]:
    opening = text[:_CHARACTERS_SEARCHED_FOR_HEADER]
    if suffix in {".jsonl", ".ndjson"} or opening.lstrip().startswith('{"'):
        return [table_of_records(name, _json_records(name, text))]
    # With a single column all delimiters tie, and only a csv then has a reason to split.
    strengths = {
        delimiter: _strongest_header(_opening_rows(opening, delimiter))[0]
        for delimiter in ("," if suffix == ".csv" else "") + _DELIMITERS
    }
    delimiter = max(strengths, key=strengths.__getitem__)
    if strengths[delimiter]:
        return [_under_header(name, list(split_rows(text, delimiter, name)))]
    if suffix == ".txt" and "【" in opening and "\t" not in text:  # a marked sentence a line
        return [_under_header(name, [(0, ["text"]), *split_rows(text, "\t", name)])]
    return []


def _opening_rows(opening: str, delimiter: str) -> list[NumberedRow]:
    rows = []
    with suppress(CiyiError):  # a wrong delimiter, or a quoted cell that the opening cuts off
        for row in islice(split_rows(opening, delimiter, ""), _ROWS_SEARCHED_FOR_HEADER):
            rows.append(row)
    return rows


def _strongest_header(rows: Sequence[NumberedRow]) -> tuple[int, int]:
    """The strength and the index of the first row that names the most columns."""
    strengths = [header_strength(cells) for _, cells in rows[:_ROWS_SEARCHED_FOR_HEADER]] or [0]
    return max(strengths), strengths.index(max(strengths))


def _is_mostly_marked(rows: Sequence[NumberedRow]) -> bool:
    filled = [text for _, cells in rows if (text := "".join(cells).strip())]
    return sum("【" in text for text in filled) >= max(2, len(filled) / 2)


def _under_header(name: str, rows: Sequence[NumberedRow]) -> Table:
    index = _strongest_header(rows)[1]
    header = rows[index][1]
    table = Table(name, header, [])
    problems = []
    for number, cells in rows[index + 1 :]:
        if cells == header or not any(cell.strip() for cell in cells):  # joined files repeat it
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            problems.append(
                f"{name}, row {number}: more cells than the header has names. "
                "Name every column, and put quotes around a cell that holds the separator."
            )
        table.rows.append(Row(number, dict(enumerate(cells[: len(header)]))))
    raise_together(problems)
    return table


def _json_records(name: str, text: str) -> Iterator[tuple[int, Any]]:
    problems = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield number, json.loads(line)
            except (ValueError, RecursionError):
                problems.append(f"{name}, row {number}: not JSON. Write one whole record a line.")
    raise_together(problems)
