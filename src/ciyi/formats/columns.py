"""The names that a table's columns may go by."""

import re
from collections.abc import Iterable, Sequence

from ciyi.text.folding import fold

_NAMES = {
    "word": "word words headword 词 词语 词条 词目 单词 目标词 多义词 歧义词",
    "sense": "sense senseid 义项 义项名 义项编号",
    "gloss": "gloss definition 释义 定义 解释",
    "pos": "pos 词性",
    "pinyin": "pinyin 拼音 读音",
    "en": "en english 英文 英语",
    "share": "share 占比 比例",
    "splits": "splits",
    "traditional": "traditional",
    "examples": "examples example 例句 示例",
    "text": "text sentence 句子 文本 语句",
    "start": "start 起点 起始 开始",
    "end": "end 终点 结束",
    "parts": "parts",
    "id": "id 编号",
}
_COLUMN_OF = {name: column for column, names in _NAMES.items() for name in names.split()}
# Tables often have these beside a column that is better named, so they count only without one.
_SECOND_NAMES = {"sense": "label 标签 标注", "text": "content 内容 正文 原文"}
_SECOND_COLUMN_OF = {n: column for column, names in _SECOND_NAMES.items() for n in names.split()}
_NUMBERED_EXAMPLES = re.compile("(example|例句|示例)[0-9一二三四五六七八九十]+")
_LONGEST_NAME = 40
_IGNORED = re.compile(r"[\s_\ufeff\u200b]")


def columns_of(header: Iterable[str]) -> list[str | None]:
    """The column that each header cell stands for, whatever its case, spacing or script."""
    names = [*map(_plain_name, header)]
    first = [
        "examples" if _NUMBERED_EXAMPLES.fullmatch(name) else _COLUMN_OF.get(name) for name in names
    ]
    taken = {"text" if column in {"gloss", "examples"} else column for column in first}
    second = [_SECOND_COLUMN_OF.get(name) for name in names]
    return [
        one or (None if other in taken else other) for one, other in zip(first, second, strict=True)
    ]


def header_strength(cells: Iterable[str]) -> int:
    """How many known columns a row names, or 0 if it can't be the header of a usable table."""
    columns = set(columns_of(cells)) - {None}
    return len(columns) if columns & {"text", "examples", "gloss", "word"} else 0


def text_columns(header: Sequence[str]) -> list[str]:
    """The one named text, or else all that stand for it."""
    pairs = zip(header, columns_of(header), strict=True)
    found = [cell for cell, column in pairs if column == "text"]
    return [cell for cell in found if _plain_name(cell) == "text"] or found


def _plain_name(cell: str) -> str:
    return _IGNORED.sub("", fold(cell)) if len(cell) <= _LONGEST_NAME else ""
