"""Results as bytes: verbatim for programs, and inert for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ciyi.formats.delimited import guard_formula, tsv_line
from ciyi.formats.values import cell_text, json_text
from ciyi.formats.workbook import sheets_bytes, workbook_bytes
from ciyi.records import Choice, Word

TAG_COLUMNS = (
    "start",
    "end",
    "text",
    "word",
    "sense",
    "pinyin",
    "gloss",
    "en",
    "confidence",
    "source",
    "pos",
    "within",
    "parts",
)

# json leaves these raw, but readers split lines at some, and terminals obey others.
_ESCAPED_IN_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def word_record(word: Word, with_ranking: bool = False) -> dict[str, Any]:
    start, end, text, headword, ranking, _, (pinyin, en, source, pos), _, within, parts = word
    sense = ranking[0].sense if ranking else None
    record: dict[str, Any] = {
        "start": start,
        "end": end,
        "text": text,
        "word": headword,
        "sense": sense and sense.sense,
        "pinyin": pinyin,
        "gloss": sense and sense.gloss,
        "en": en,
        "confidence": word.confidence,
        "source": source,
        "pos": pos,
    }
    if within:
        record["within"] = within._asdict()
    if parts:
        record["parts"] = [list(part) for part in parts]
    if with_ranking:
        record["ranking"] = [_choice(c) | {"pinyin": c.sense.pinyin} for c in ranking]
    return record


def tag_record(
    number: int, text: str, words: Iterable[Word], with_ranking: bool = False
) -> dict[str, Any]:
    return {"line": number, "text": text, "words": [word_record(w, with_ranking) for w in words]}


def prediction_record(identifier: str, word: Word) -> dict[str, Any]:
    answer = {"word": word.word, "sense": word.sense, "confidence": word.confidence}
    return {"id": identifier, **answer, "ranking": [*map(_choice, word.ranking)]}


def json_bytes(value: object, indent: int | None = None) -> bytes:
    """One JSON value and a line feed."""
    text = json_text(value, indent)
    return _ESCAPED_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode() + b"\n"


def table_bytes(rows: Iterable[Sequence[str]], kind: str) -> bytes:
    """The rows as a whole tsv, csv or xlsx file."""
    return workbook_bytes(rows) if kind == "xlsx" else delimited_bytes(rows, kind, is_first=True)


def rows_bytes(rows: Iterable[Sequence[object]], kind: str) -> bytes:
    """`table_bytes` for rows of any values. In a workbook, numbers stay numbers."""
    if kind == "xlsx":
        return sheets_bytes({"ciyi": rows})
    return table_bytes(([*map(cell_text, row)] for row in rows), kind)


def delimited_bytes(rows: Iterable[Sequence[str]], kind: str, is_first: bool) -> bytes:
    """The rows as one part of a tsv or csv file."""
    buffer = io.StringIO(newline="")
    if kind == "csv":
        buffer.write("\ufeff" * is_first)  # without a BOM, Excel garbles the text
        csv.writer(buffer).writerows(map(guard_formula, row) for row in rows)
    else:
        buffer.writelines(map(tsv_line, rows))
    return buffer.getvalue().encode(errors="replace")


def _choice(choice: Choice) -> dict[str, Any]:
    return {"sense": choice.sense.sense, "probability": choice.probability}
