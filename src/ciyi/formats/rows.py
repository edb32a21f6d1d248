"""What a table's rows mean: senses of a lexicon, or instances."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ciyi.errors import CiyiError, raise_together
from ciyi.formats.columns import columns_of
from ciyi.formats.tables import Table
from ciyi.records import Dataset, Sense
from ciyi.text.targets import check_word_length, locate

LEXICON_COLUMNS = ("word", "sense", "pos", "pinyin", "gloss", "en", "share", "examples")

_Fields = dict[str, Any]
_EXAMPLE_SEPARATOR = re.compile(r"[|｜\r\n]")


def dataset_of(table: Table) -> Dataset:
    """Read every row, and report all the bad ones together."""
    columns = _columns(table)
    dataset = Dataset()
    problems = []
    for position, row in enumerate(table.rows, 1):
        fields: _Fields = {name: row.cells.get(places[0]) for name, places in columns.items()}
        fields["examples"] = [*map(row.cells.get, columns.get("examples", ()))]
        try:
            if "text" in columns and (_text(fields["text"]).strip() or "gloss" not in columns):
                _add_instance(dataset, fields, str(position), table.place(row))
            else:
                dataset.senses.append(_sense(fields))
        except CiyiError as error:
            problems.append(f"{table.place(row)}: {error}")
    raise_together(problems)
    return dataset


def lexicon_rows(senses: Iterable[Sense]) -> list[Sequence[str]]:
    """A header and the rows that read back as these senses."""
    rows: list[Sequence[str]] = [LEXICON_COLUMNS]
    for s in senses:
        share = "" if s.share is None else f"{s.share:g}"
        rows.append((s.word, s.sense, s.pos, s.pinyin, s.gloss, s.en, share, "|".join(s.examples)))
    return rows


def cell_text(value: object) -> str:
    """A value from jsonl or from memory, as a table's cell."""
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else _text(value)


def _columns(table: Table) -> dict[str, list[int]]:
    """Where each column is. Only examples may take up several, as 例句1 and 例句2."""
    columns: dict[str, list[int]] = {}
    for index, column in enumerate(columns_of(table.header)):
        if column:
            columns.setdefault(column, []).append(index)
    if "examples" in columns and not columns.keys() & {"text", "gloss"}:
        columns["text"] = columns.pop("examples")  # 例句 with no gloss: sentences, not a lexicon
    for column, places in columns.items():
        if len(places) > 1 and column != "examples":
            first, second, *_ = (table.header[index] for index in places)
            raise CiyiError(
                f"{table.name}: the columns “{first}” and “{second}” both mean {column}. "
                "Rename one of them."
            )
    if table.rows and "text" not in columns and not columns.keys() >= {"word", "gloss"}:
        raise CiyiError(
            f"{table.name}: the columns are {', '.join(table.header)}. "
            "A lexicon needs word and gloss, and sentences need text."
        )
    return columns


def _add_instance(dataset: Dataset, fields: _Fields, default_id: str, place: str) -> None:
    start, end = (_offset(name, fields.get(name)) for name in ("start", "end"))
    target = locate(_text(fields["text"]), _tidy(fields.get("word")), start, end)
    given = fields.get("sense")
    names = [_tidy(name) for name in (given if isinstance(given, list | tuple) else [given])]
    senses = tuple(dict.fromkeys(name for name in names if name))
    if _tidy(fields.get("gloss")) and len(senses) <= 1:  # the row defines its sense as well
        sense = _sense(fields | {"word": target.word, "sense": "".join(senses)})
        dataset.senses.append(sense)
        senses = (sense.sense,)
    identifier = _tidy(fields.get("id")) or default_id
    dataset.instances.append(target.instance(identifier, senses, place))


def _sense(fields: _Fields) -> Sense:
    word, gloss = _tidy(fields.get("word")), _tidy(fields.get("gloss"))
    name = _tidy(fields.get("sense")) or gloss
    if not word:
        raise CiyiError("the word is empty. Give it on every row, without merging cells.")
    if not name:
        raise CiyiError("the sense and the gloss are both empty. Give at least one.")
    check_word_length(len(word))
    pos, pinyin, en = (_tidy(fields.get(column)) for column in ("pos", "pinyin", "en"))
    examples = tuple(one for cell in fields["examples"] for one in _examples(cell, word))
    return Sense(word, name, gloss, pos, pinyin, en, _share(fields.get("share")), examples)


def _examples(value: object, word: str) -> tuple[str, ...]:
    parts = value if isinstance(value, list | tuple) else _EXAMPLE_SEPARATOR.split(_text(value))
    examples = []
    for example in filter(None, map(_tidy, parts)):
        try:
            examples.append(locate(example, word).marked())
        except CiyiError as error:
            raise CiyiError(f"in the example “{example[:40]}”, {error}") from None
    return tuple(examples)


def _share(value: object) -> float | None:
    if not (text := _tidy(value)):
        return None
    try:  # a share is at most 100, so a comma can only be a decimal one
        share = float(text.rstrip("%％").replace(",", "."))
    except ValueError:
        share = math.nan
    if not 0 <= share <= 100:
        raise CiyiError(f"the share is “{text}”. Give a percentage from 0 to 100, or nothing.")
    return share


def _offset(name: str, value: object) -> int | None:
    if not (text := _tidy(value)):
        return None
    if not (whole := re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", text)):
        raise CiyiError(f"{name} is “{text[:40]}”. Give a whole number, counting from 0.")
    return int(whole[1])


def _text(value: object) -> str:
    if isinstance(value, float):  # pandas marks an empty cell as NaN, and makes 1 into 1.0
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    return "" if value is None else str(value)


def _tidy(value: object) -> str:
    return _text(value).strip().strip("\u200b\ufeff")
