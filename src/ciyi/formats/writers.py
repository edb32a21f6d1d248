"""Results as bytes: verbatim for programs, and inert for spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from ciyi.formats.delimited import guard_formula, tsv_cell
from ciyi.formats.workbook import workbook_bytes
from ciyi.records import Word

TAG_COLUMNS = ("start", "end", "text", "word", "sense", "pinyin", "gloss", "en", "confidence")
_tag_values = attrgetter(*TAG_COLUMNS)

# json leaves these raw, but readers split lines at some, and terminals obey others.
_ESCAPED_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def word_record(word: Word) -> dict[str, Any]:
    return dict(zip(TAG_COLUMNS, _tag_values(word), strict=True))


def tag_record(number: int, text: str, words: Iterable[Word]) -> dict[str, Any]:
    return {"line": number, "text": text, "words": [word_record(word) for word in words]}


def prediction_record(identifier: str, word: Word) -> dict[str, Any]:
    return {
        "id": identifier,
        "word": word.word,
        "sense": word.sense,
        "confidence": word.confidence,
        "ranking": [{"sense": s.sense, "probability": p} for s, p in word.ranking],
    }


def json_bytes(value: object, indent: int | None = None) -> bytes:
    """One JSON value and a line feed."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _ESCAPED_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode() + b"\n"


def table_bytes(rows: Iterable[Sequence[str]], kind: str) -> bytes:
    """The rows as a whole tsv, csv or xlsx file."""
    return workbook_bytes(rows) if kind == "xlsx" else delimited_bytes(rows, kind, is_first=True)


def delimited_bytes(rows: Iterable[Sequence[str]], kind: str, is_first: bool) -> bytes:
    """The rows as one part of a tsv or csv file."""
    buffer = io.StringIO(newline="")
    if kind == "csv":
        buffer.write("\ufeff" * is_first)  # without a BOM, Excel garbles the text
        csv.writer(buffer).writerows(map(guard_formula, row) for row in rows)
    else:
        buffer.writelines("\t".join(map(tsv_cell, row)) + "\n" for row in rows)
    return buffer.getvalue().encode(errors="replace")
