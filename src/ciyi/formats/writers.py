"""Results as bytes: verbatim for programs, and inert for spreadsheets."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from ciyi.formats.delimited import guard_formula, tsv_cell
from ciyi.formats.workbook import workbook_bytes
from ciyi.records import Word

TAG_COLUMNS = ("start", "end", "text", "word", "sense", "pinyin", "gloss", "en", "confidence")

# json leaves these raw, but readers split lines at some, and terminals obey others.
_ESCAPED_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def tag_record(number: int, text: str, words: Iterable[Word]) -> dict[str, Any]:
    tagged = [{column: getattr(word, column) for column in TAG_COLUMNS} for word in words]
    return {"line": number, "text": text, "words": tagged}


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


def table_blocks(batches: Iterable[Iterable[Sequence[str]]], kind: str) -> Iterator[bytes]:
    """Batches of rows as one tsv, csv or xlsx file, in as many blocks as the kind allows."""
    if kind == "xlsx":
        yield workbook_bytes(chain.from_iterable(batches))
        return
    if kind == "csv":
        yield codecs.BOM_UTF8  # without it, Excel garbles the text
    for rows in batches:
        buffer = io.StringIO(newline="")
        if kind == "csv":
            csv.writer(buffer).writerows(map(guard_formula, row) for row in rows)
        else:
            buffer.writelines("\t".join(map(tsv_cell, row)) + "\n" for row in rows)
        yield buffer.getvalue().encode(errors="replace")
