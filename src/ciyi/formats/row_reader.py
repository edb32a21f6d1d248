"""Lines to rows, one at a time: the one reader of csv, tsv and jsonl, for tables and corpora."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from ciyi.errors import CiyiError
from ciyi.formats.delimited import NumberedRow, split_rows
from ciyi.formats.values import parse_json

Strength = Callable[[Sequence[str]], int]  # how many wanted columns a row names
Report = Callable[[str], None]  # takes a bad row's message: a corpus stops, a table gathers them

SURE = 2  # a row of this strength is a header, whatever stands above it

_ROWS_SEARCHED_FOR_HEADER = 50
_CHARACTERS_SEARCHED_IN_A_LINE = 20_000
_DELIMITERS = "\t,;，"


class Rows(NamedTuple):
    header: list[str]
    body: Iterator[NumberedRow]
    is_named: bool = True  # if not, no row names a wanted column, and the header is the widest


def refuse(problem: str) -> None:
    raise CiyiError(problem)


def json_records(
    name: str, lines: Iterable[str], report: Report = refuse, first: int = 1
) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(lines, first):
        if line.strip():
            try:
                yield number, parse_json(line.lstrip("\ufeff"))
            except (ValueError, RecursionError):
                report(f"{name}, line {number}: not a JSON object. Write one whole record a line.")


def delimited_rows(
    name: str, lines: Iterable[str], strength: Strength, is_csv: bool, report: Report = refuse
) -> Rows:
    """Lines that keep their ends, split at the delimiter that gives the strongest header."""
    lines = iter(lines)
    opening = list(islice(lines, _ROWS_SEARCHED_FOR_HEADER))
    choices = []
    # With a single column all delimiters tie, and only a csv then has a reason to split.
    for delimiter in dict.fromkeys("," * is_csv + _DELIMITERS):
        starts, rows = _loose_rows(opening, delimiter)
        best, index = _strongest_header(rows, strength)
        choices.append((best, index, starts[index], delimiter, rows))
    best, index, start, delimiter, _ = max(choices, key=lambda choice: (choice[0], -choice[1]))
    if not best:
        first_rows = (row for *_, rows in choices for row in islice(filter(any, rows), 3))
        return Rows(max(first_rows, key=filled_width, default=[]), iter(()), is_named=False)
    numbered = split_rows(chain(opening[start:], lines), delimiter, name, first=index + 1)
    return _under_header(name, numbered, report)


def sheet_rows(name: str, rows: Sequence[NumberedRow], strength: Strength, report: Report) -> Rows:
    """`delimited_rows` for rows that are split already."""
    opening = [cells for _, cells in rows[:_ROWS_SEARCHED_FOR_HEADER]]
    best, index = _strongest_header(opening, strength)
    return _under_header(name, iter(rows[index:]), report) if best else Rows([], iter(()), False)


def filled_width(cells: Sequence[str]) -> int:
    """Up to the last cell with something in it: Excel also saves columns that were once used."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def _loose_rows(lines: Sequence[str], delimiter: str) -> tuple[list[int], list[list[str]]]:
    """The line where each row starts, and its cells, without minding a title's stray quotes."""
    reader = csv.reader(
        (line[:_CHARACTERS_SEARCHED_IN_A_LINE] for line in lines), delimiter=delimiter
    )
    starts, rows = [0], []
    with suppress(csv.Error):  # under a wrong delimiter, one cell can run on and on
        for cells in reader:
            starts.append(reader.line_num)
            rows.append(cells)
    return starts, rows


def _strongest_header(rows: Sequence[Sequence[str]], strength: Strength) -> tuple[int, int]:
    """The strength and the index of the first row that names the most columns."""
    best, widest = (0, 0), 0
    for index, cells in enumerate(rows):
        named, width = strength(cells), filled_width(cells)
        # Below a row as wide as itself, a cell that says 文本 is more likely data than a name.
        if named > best[0] and (named >= SURE or not widest >= width > 1):
            best = named, index
        widest = max(widest, width)
    return best


def _under_header(name: str, rows: Iterator[NumberedRow], report: Report) -> Rows:
    header = next(rows)[1]

    def body() -> Iterator[NumberedRow]:
        for number, cells in rows:
            width = filled_width(cells)
            if width > len(header):
                report(
                    f"{name}, row {number}: more cells than the header has names. "
                    "Name every column, and put quotes around a cell that holds the separator."
                )
            # Files that were joined repeat the header, perhaps after a byte order mark.
            elif width and [cells[0].lstrip("\ufeff"), *cells[1:]] != header:
                yield number, cells[: len(header)]

    return Rows(header, body())
