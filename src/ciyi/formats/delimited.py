"""The cells of csv and tsv text: how they are split, quoted and kept from being formulas."""

import csv
import io
import re
from collections.abc import Iterator

from ciyi import limits
from ciyi.errors import CiyiError

NumberedRow = tuple[int, list[str]]

_LINE_BREAK = re.compile(r"\r\n|\n|\r")
_TSV_QUOTED = re.compile(r'"((?:[^"]|"")*+)"(?=[\t\r\n]|\Z)')
_TSV_PLAIN = re.compile(r"[^\t\r\n]*")
_NEEDS_QUOTES = re.compile(r'[\t\r\n",]')
_ALL_QUOTED = re.compile(r'^"[^"\t\r\n]*"(\t"[^"\t\r\n]*")+\r?$', re.MULTILINE)
# Apostrophes count too, so that text which already starts with '= comes back as it was.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_HARMLESS = re.compile(r"-|[+-]?\d+(\.\d+)?")


def split_rows(text: str, delimiter: str, name: str) -> Iterator[NumberedRow]:
    """Each row with its number as a spreadsheet shows it."""
    rows = _tsv_rows(text) if delimiter == "\t" else _csv_rows(text, delimiter, name)
    return enumerate(rows, 1)


def guard_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def tsv_cell(cell: str) -> str:
    """The cell verbatim, unless it would then split a row or be read back as quoted."""
    if re.search(r"[\t\r\n]", cell) or _tsv_unquoted(cell, 0, always=False):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def _csv_rows(text: str, delimiter: str, name: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TABLE_BYTES))
    number = 0
    try:
        for cells in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True):
            number += 1
            yield [_unguard_formula(cell) for cell in cells]
    except csv.Error:
        raise CiyiError(
            f'{name}, row {number + 1}: a cell that opens with " does not end with one. '
            'Put the whole cell in quotes, and double each " inside it.'
        ) from None


def _unguard_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _tsv_rows(text: str) -> Iterator[list[str]]:
    """Programs write tsv verbatim and spreadsheets quote it; the csv module reads only one."""
    if '"' not in text:
        yield from (line.split("\t") for line in _LINE_BREAK.split(text))
        return
    always = bool(_ALL_QUOTED.search(text, 0, 2000))
    cells: list[str] = []
    place = 0
    while place <= len(text):
        cell, place = _tsv_unquoted(text, place, always) or _tsv_verbatim(text, place)
        cells.append(cell)
        if not text.startswith("\t", place):
            yield cells
            cells = []
        place += 2 if text.startswith("\r\n", place) else 1


def _tsv_verbatim(text: str, place: int) -> tuple[str, int]:
    match = _TSV_PLAIN.match(text, place)
    assert match  # the pattern matches the empty string
    return match[0], match.end()


def _tsv_unquoted(text: str, place: int, always: bool) -> tuple[str, int] | None:
    """The cell at `place` without its quotes, if they are a writer's and not the sentence's."""
    match = _TSV_QUOTED.match(text, place)
    if not match:
        return None
    inside = match[1]
    spans_rows = "\t" in inside and _LINE_BREAK.search(inside)  # speech that runs on for lines
    if always or (_NEEDS_QUOTES.search(inside) and not spans_rows):
        return inside.replace('""', '"'), match.end()
    return None
