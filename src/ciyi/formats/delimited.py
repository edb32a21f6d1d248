"""The cells of csv and tsv text: how they are split, quoted and kept from being formulas."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from statistics import mode

from ciyi import limits
from ciyi.errors import CiyiError
from ciyi.progress import sized_batches

NumberedRow = tuple[int, list[str]]

_CHARACTERS_SAMPLED = 20_000
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_TSV_QUOTED = re.compile(r'"((?:[^"]|"")*+)"(?=[\t\r\n]|\Z)')
_TSV_PLAIN = re.compile(r"[^\t\r\n]*")
_NEEDS_QUOTES = re.compile(r'[\t\r\n",]')
_ALL_QUOTED = re.compile(r'^"[^"\t\r\n]*"(\t"[^"\t\r\n]*")+\r?$', re.MULTILINE)
# Apostrophes count too, so that text which already starts with '= comes back as it was.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")
_HARMLESS = re.compile(r"-|[+-]?\d+(\.\d+)?")


def split_rows(
    lines: Iterable[str], delimiter: str, name: str, first: int = 1
) -> Iterator[NumberedRow]:
    """Lines that keep their ends, as rows with the numbers that a spreadsheet shows."""
    rows = _tsv_rows(lines) if delimiter == "\t" else _csv_rows(lines, delimiter, name, first)
    return enumerate(rows, first)


def guard_formula(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def tsv_line(cells: Sequence[str]) -> str:
    """Each cell verbatim, unless it would then split the row or be read back as quoted."""
    needs = [*map(_needs_tsv_quotes, cells)]
    if any(needs):  # its quote could close one that another cell opens
        needs = [need or cell.startswith('"') for need, cell in zip(needs, cells, strict=True)]
    written = (
        '"' + cell.replace('"', '""') + '"' if need else cell
        for need, cell in zip(needs, cells, strict=True)
    )
    return "\t".join(written) + "\n"


def _needs_tsv_quotes(cell: str) -> bool:
    quoted = _TSV_QUOTED.match(cell)
    return not _TSV_PLAIN.fullmatch(cell) or bool(quoted and _NEEDS_QUOTES.search(quoted[1]))


def _csv_rows(lines: Iterable[str], delimiter: str, name: str, number: int) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TABLE_BYTES))
    try:
        for cells in csv.reader(lines, delimiter=delimiter, strict=True):
            number += 1
            yield [_unguard_formula(cell) for cell in cells]
    except csv.Error:
        raise CiyiError(
            f'{name}, row {number}: a cell that opens with " does not end with one. '
            'Put the whole cell in quotes, and double each " inside it.'
        ) from None


def _unguard_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _tsv_rows(lines: Iterable[str]) -> Iterator[list[str]]:
    """Programs write tsv verbatim and spreadsheets quote it; the csv module reads only one."""
    # Two blocks are in hand at a time, so that a quoted cell can always be followed to its end.
    blocks = map("".join, sized_batches(lines, len, limits.LINE_CHARACTERS))
    text = next(blocks, "")
    opening = text[:_CHARACTERS_SAMPLED]
    always_quoted = bool(_ALL_QUOTED.search(opening))
    tabs = [line.count("\t") for line in opening.splitlines() if "\t" in line] or [0]
    whole_rows = {tabs[0], mode(tabs)}  # cells with line breaks may outnumber the header's kind
    cells: list[str] = []
    place = 0
    while True:
        if len(text) - place < limits.LINE_CHARACTERS and (block := next(blocks, "")):
            text, place = text[place:] + block, 0
        if place > len(text):
            return
        if not cells:
            line = _match(_REST_OF_LINE, text, place)
            is_whole_row = line.count("\t") in whole_rows
        quoted = _TSV_QUOTED.match(text, place)
        # In a row that is already whole, a quote before a tab is speech that runs on.
        if quoted and (
            always_quoted
            or (_NEEDS_QUOTES.search(quoted[1]) and not (is_whole_row and "\t" in quoted[1]))
        ):
            cells.append(quoted[1].replace('""', '"'))
            place = quoted.end()
        else:
            cells.append(_match(_TSV_PLAIN, text, place))
            place += len(cells[-1])
        if not text.startswith("\t", place):
            yield cells
            cells = []
        place += 2 if text.startswith("\r\n", place) else 1


def _match(pattern: re.Pattern[str], text: str, place: int) -> str:
    found = pattern.match(text, place)
    return found[0] if found else ""
