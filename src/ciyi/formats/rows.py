"""What a table's rows mean: senses of a lexicon, readings, or instances."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ciyi.errors import CiyiError, raise_together
from ciyi.formats.columns import columns_of
from ciyi.formats.shares import has_percent_sign, in_percent, parse_share, share_cells
from ciyi.formats.tables import Row, Table
from ciyi.formats.values import UncachedFormula, WrittenNumber, cell_text
from ciyi.records import NOT_THE_WORD, Dataset, Sense
from ciyi.text.targets import check_word_length, locate

__all__ = ["LEXICON_COLUMNS", "cell_text", "dataset_of", "lexicon_rows", "sense_name"]

_OPTIONAL_COLUMNS = ("splits", "traditional")
LEXICON_COLUMNS = (
    *("word", "sense", "pos", "pinyin", "gloss", "en", "share"),
    *_OPTIONAL_COLUMNS,
    "examples",
)

_Fields = dict[str, Any]
_EXAMPLE_SEPARATOR = re.compile(r"[|｜\r\n]")
_SHEET_ERROR = re.compile(r"#(N/A|DIV/0!|NAME\?|(NULL|NUM|REF|VALUE|SPILL|CALC)!)")
_PART = r"[\[(](\d{1,9}),(\d{1,9})[\])]"
_PARTS = re.compile(rf"[\[(]({_PART},?)*[\])]")


def dataset_of(table: Table) -> Dataset:
    """Read every row, and report all the bad ones together."""
    columns = _columns(table)
    dataset = Dataset()
    problems: list[str] = []
    in_percent_already = set()
    for position, row in enumerate(table.rows, 1):
        with _gathered(problems, table.place(row)):
            fields = _fields(row, columns)
            filled = {name for name, value in fields.items() if any(map(_tidy, _listed(value)))}
            if not filled and not any(map(_tidy, row.cells.values())):
                continue
            if "text" in columns and ("text" in filled or "gloss" not in columns):
                _add_instance(dataset, fields, str(position), table.place(row))
            elif _are_readings(columns) or filled == {"word", "pinyin"}:
                _add_reading(dataset, _word(fields), _tidy(fields["pinyin"]))
            else:
                dataset.senses.append(_sense(fields))
            if dataset.senses and has_percent_sign(_tidy(fields.get("share"))):
                in_percent_already.add(dataset.senses[-1].word)
    for word, places in _places_by_word(dataset.senses).items():
        if word not in in_percent_already:
            with _gathered(problems, table.name):
                senses = in_percent([dataset.senses[place] for place in places])
                for place, sense in zip(places, senses, strict=True):
                    dataset.senses[place] = sense
    raise_together(problems)
    return dataset


def lexicon_rows(senses: Iterable[Sense]) -> list[Sequence[str]]:
    """A header and the rows that read back as these senses, without unused optional columns."""
    senses = list(senses)
    unused = {name for name in _OPTIONAL_COLUMNS if not any(getattr(s, name) for s in senses)}
    header = tuple(name for name in LEXICON_COLUMNS if name not in unused)
    rows: list[Sequence[str]] = [header]
    for sense, share in zip(senses, share_cells(senses), strict=True):
        written = {"share": share, "examples": "|".join(sense.examples)}
        rows.append(tuple(written.get(name, getattr(sense, name)) for name in header))
    return rows


def sense_name(label: str, senses: Collection[Sense]) -> str:
    """A label may give its sense's gloss in place of the name."""
    if any(sense.sense == label for sense in senses):
        return label
    return next((sense.sense for sense in senses if sense.gloss == label), label)


@contextmanager
def _gathered(problems: list[str], place: str) -> Iterator[None]:
    try:
        yield
    except CiyiError as error:
        problems.append(f"{place}: {error}")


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
    is_usable = "text" in columns or columns.keys() >= {"word", "gloss"} or _are_readings(columns)
    if table.rows and not (is_usable or _are_other_names(table, columns)):
        raise CiyiError(
            f"{table.name}: the columns are {', '.join(table.header)}. A lexicon needs word and "
            "gloss, readings need word and pinyin, and sentences need text."
        )
    return columns


def _are_other_names(table: Table, columns: dict[str, list[int]]) -> bool:
    """A list of names that are not the word needs no gloss."""
    return columns.keys() >= {"word", "sense"} and all(
        _tidy(row.cells.get(columns["sense"][0])) in {NOT_THE_WORD, ""} for row in table.rows
    )


def _are_readings(columns: Iterable[str]) -> bool:
    return {"word", "pinyin", "gloss", "sense", "text"}.intersection(columns) == {"word", "pinyin"}


def _fields(row: Row, columns: dict[str, list[int]]) -> _Fields:
    for place in (place for places in columns.values() for place in places):
        _check_cell(row, place)
    fields: _Fields = {name: row.cells.get(places[0]) for name, places in columns.items()}
    return fields | {"examples": [*map(row.cells.get, columns.get("examples", ()))]}


def _check_cell(row: Row, place: int) -> None:
    value = row.cells.get(place)
    if isinstance(value, UncachedFormula):
        problem = "is a formula with no result. Open the workbook in a spreadsheet, and save it."
    elif isinstance(value, str) and _SHEET_ERROR.fullmatch(value):
        problem = f"shows the error {value}. Mend its formula, or type the value."
    else:
        return
    from openpyxl.utils import get_column_letter

    raise CiyiError(f"cell {get_column_letter(place + 1)}{row.number} {problem}")


def _add_instance(dataset: Dataset, fields: _Fields, default_id: str, place: str) -> None:
    start, end = (_offset(name, fields.get(name)) for name in ("start", "end"))
    word, parts = _tidy(fields.get("word")), _parts(fields.get("parts"))
    target = locate(cell_text(fields["text"]), word, start, end, parts)
    senses = tuple(dict.fromkeys(filter(None, map(_tidy, _listed(fields.get("sense"))))))
    if _tidy(fields.get("gloss")) and len(senses) <= 1:  # the row defines its sense as well
        sense = _sense(fields | {"word": target.word, "sense": "".join(senses)})
        dataset.senses.append(sense)
        senses = (sense.sense,)
    identifier = _tidy(fields.get("id")) or default_id
    dataset.instances.append(target.instance(identifier, senses, place))


def _add_reading(dataset: Dataset, word: str, pinyin: str) -> None:
    if not pinyin:
        raise CiyiError(f"the pinyin of {word} is empty. Give it, or remove the row.")
    if (earlier := dataset.readings.setdefault(word, pinyin)) != pinyin:
        raise CiyiError(
            f"{word} is read both as {earlier} and as {pinyin}. Keep one, or give each reading a "
            "gloss, as a sense of its own."
        )


def _word(fields: _Fields) -> str:
    if not (word := _tidy(fields.get("word"))):
        raise CiyiError("the word is empty. Give it on every row.")
    check_word_length(len(word))
    return word


def _sense(fields: _Fields) -> Sense:
    word, gloss = _word(fields), _tidy(fields.get("gloss"))
    if not (name := _tidy(fields.get("sense")) or gloss):
        raise CiyiError("the sense and the gloss are both empty. Give at least one.")
    pos, pinyin, en, share, splits, traditional = (
        _tidy(fields.get(name)) for name in ("pos", "pinyin", "en", "share", *_OPTIONAL_COLUMNS)
    )
    examples = tuple(one for cell in fields["examples"] for one in _examples(cell, word))
    percent = parse_share(share)
    return Sense(word, name, gloss, pos, pinyin, en, percent, examples, splits, traditional)


def _places_by_word(senses: Sequence[Sense]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, sense in enumerate(senses):
        places.setdefault(sense.word, []).append(place)
    return places


def _examples(value: object, word: str) -> tuple[str, ...]:
    parts = _EXAMPLE_SEPARATOR.split(value) if isinstance(value, str) else _listed(value)
    examples = []
    for example in filter(None, map(_tidy, parts)):
        try:
            examples.append(locate(example, word).marked())
        except CiyiError as error:
            raise CiyiError(f"in the example “{example[:40]}”, {error}") from None
    return tuple(examples)


def _offset(name: str, value: object) -> int | None:
    if not (text := _tidy(value)):
        return None
    if not (whole := re.fullmatch(r"(\d{1,9}|\d{1,3},\d{3})(?:[.,]0{1,2})?", text)):
        raise CiyiError(f"{name} is “{text[:40]}”. Give a whole number, counting from 0.")
    return int(whole[1].replace(",", ""))


def _parts(value: object) -> list[tuple[int, int]]:
    text = "".join(_tidy(value.tolist() if hasattr(value, "tolist") else value).split())
    if text and not _PARTS.fullmatch(text):
        raise CiyiError(f"parts is “{text[:40]}”. Give each part's offsets: [[2, 3], [5, 6]].")
    return [(int(start), int(end)) for start, end in re.findall(_PART, text)]


def _listed(value: Any) -> Sequence[object]:
    """A list's items, or the one value. pandas holds a list as an array."""
    return value if isinstance(value, list | tuple) or getattr(value, "shape", False) else [value]


def _tidy(value: object) -> str:
    if isinstance(value, WrittenNumber):  # pandas writes 1 as 1.0
        return value.text.removesuffix(".0")
    return cell_text(value).strip().strip("\u200b\ufeff")
