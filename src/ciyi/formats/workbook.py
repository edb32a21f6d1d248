"""Excel workbooks, with every cell as the text that its author meant."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ciyi.errors import CiyiError
from ciyi.formats.decoding import check_size
from ciyi.formats.delimited import NumberedRow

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


def workbook_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    """One sheet of string cells, so that nothing in it is a formula."""
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    table = [[_TO_ESCAPE.sub(lambda m: f"_x{ord(m[0]):04X}_", c) for c in row] for row in rows]
    if len(table) > _MOST_ROWS or any(len(cell) > _LONGEST_CELL for row in table for cell in row):
        raise CiyiError(
            f"A workbook holds {_MOST_ROWS:,} rows, and {_LONGEST_CELL:,} characters in a cell. "
            "Write csv, tsv or jsonl instead."
        )
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("ciyi")
    for row in table:
        cells = [WriteOnlyCell(sheet, text) for text in row]
        for cell in cells:
            cell.data_type = "s"
        sheet.append([cell if cell.value else None for cell in cells])
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def _rows(sheet: Any) -> list[NumberedRow]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would drop rows
    rows = []
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        width = len(values)
        while width and values[width - 1] is None:  # formatting alone can reach column XFD
            width -= 1
        if width:
            rows.append((number, [_cell_text(value) for value in values[:width]]))
    return rows


def _cell_text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)
        case bool():
            return str(value).upper()
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
    return str(value)
