"""Excel workbooks, with every cell as the text that the sheet shows."""

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections.abc import Container, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ciyi.errors import CiyiError
from ciyi.formats.decoding import check_size
from ciyi.formats.delimited import NumberedRow
from ciyi.formats.number_formats import shown_number
from ciyi.formats.values import UncachedFormula, cell_text

_LONGEST_CELL = 32_767
_MOST_ROWS = 1_048_576
# XML can't hold most control characters, so Excel writes them as _x0008_.
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def read_sheets(path: Path) -> dict[str, list[NumberedRow]]:
    """The non-empty rows of each visible sheet."""
    import openpyxl

    with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            check_size(
                sum(part.file_size for part in zipfile.ZipFile(file).infolist()),
                f"{path}, unpacked,",
            )
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            return {s.title: _rows(s) for s in book.worksheets if s.sheet_state == "visible"}
        except (CiyiError, MemoryError):
            raise
        except Exception as error:  # a damaged workbook can fail in any of openpyxl's parsers
            raise CiyiError(
                f"{path} is not a readable xlsx workbook. Save it again as xlsx, with no password."
            ) from error


def workbook_bytes(rows: Iterable[Sequence[str]], counts: Container[int] = ()) -> bytes:
    """One sheet with no formulas: all is text, but whole numbers in the `counts` columns."""
    typed = (
        [int(c) if n in counts and c.isdecimal() else c for n, c in enumerate(r)] for r in rows
    )
    return sheets_bytes({"ciyi": typed})


def sheets_bytes(sheets: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    """Named sheets with no formulas. Numbers stay numbers, and all else is text."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    tables = {name: [[*map(_stored, row)] for row in rows] for name, rows in sheets.items()}
    if any(
        len(table) > _MOST_ROWS or any(len(str(c)) > _LONGEST_CELL for row in table for c in row)
        for table in tables.values()
    ):
        raise CiyiError(
            f"A workbook holds {_MOST_ROWS:,} rows, and {_LONGEST_CELL:,} characters in a cell. "
            "Write csv, tsv or jsonl instead."
        )
    book = openpyxl.Workbook(write_only=True)
    for name, table in tables.items():
        sheet = book.create_sheet(name)
        for row in table:
            cells = [WriteOnlyCell(sheet, value) for value in row]
            for cell, value in zip(cells, row, strict=True):
                cell.data_type = "s" if isinstance(value, str) else "n"
            sheet.append([None if cell.value == "" else cell for cell in cells])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _stored(value: object) -> str | float:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))


def _rows(sheet: Any) -> list[NumberedRow]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would drop rows
    rows: dict[int, dict[int, str]] = {}
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if filled := {i: _cell_text(c) for i, c in enumerate(cells) if c.value is not None}:
            rows[number] = filled
    _add_unread_cells(sheet, rows)
    return [
        (number, [cells.get(column, "") for column in range(max(cells) + 1)])
        for number, cells in sorted(rows.items())
    ]


def _add_unread_cells(sheet: Any, rows: dict[int, dict[int, str]]) -> None:
    """Formulas with no result, and merged cells: streaming, openpyxl gives both as empty."""
    from defusedxml.ElementTree import iterparse
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    merged = []
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}mergeCell"):
                merged.append(range_boundaries(element.get("ref")))
            elif element.tag.endswith("}row"):
                for cell in filter(_lacks_result, element):
                    row, column = coordinate_to_tuple(cell.get("r"))
                    formula = UncachedFormula("=" + cell.findtext("{*}f"))
                    rows.setdefault(row, {})[column - 1] = formula
                element.clear()
    numbers = sorted(rows)
    for column, top, _, bottom in merged:
        if value := rows.get(top, {}).get(column - 1):
            for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                rows[number][column - 1] = value


def _lacks_result(cell: Any) -> bool:
    if not any(part.tag.endswith("}f") for part in cell):
        return False
    result = cell.findtext("{*}v")
    return result is None or (not result and cell.get("t") != "str")  # a formula may give ""


def _cell_text(cell: Any) -> str:
    match value := cell.value:
        case str():
            return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)
        case bool():
            return str(value).upper()
        case int() | float():
            return shown_number(value, cell.number_format)
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
    return str(value)
