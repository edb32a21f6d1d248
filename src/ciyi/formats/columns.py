"""The names that a table's columns may go by."""

import re
from collections.abc import Iterable

from ciyi.text.folding import fold

_NAMES = {
    "word": "word words headword 词 词语 词条 词目 单词 目标词 多义词 歧义词",
    "sense": "sense senseid 义项 义项名 义项编号",
    "gloss": "gloss definition 释义 定义 解释",
    "pos": "pos 词性",
    "pinyin": "pinyin 拼音 读音",
    "en": "en english 英文 英语",
    "share": "share 占比 比例",
    "examples": "examples example 例句 示例",
    "text": "text sentence 句子 文本 语句",
    "start": "start 起点 起始 开始",
    "end": "end 终点 结束",
    "id": "id 编号",
}
_COLUMN_OF = {name: column for column, names in _NAMES.items() for name in names.split()}
_LONGEST_NAME = 40
_IGNORED = re.compile(r"[\s_\ufeff\u200b]")


def column_of(name: object) -> str | None:
    """The column that a header cell stands for, whatever its case, spacing or script."""
    if not isinstance(name, str) or len(name) > _LONGEST_NAME:
        return None
    return _COLUMN_OF.get(_IGNORED.sub("", fold(name)))


def header_strength(cells: Iterable[object]) -> int:
    """How many known columns a row names, or 0 if it can't be the header of a usable table."""
    columns = {column_of(cell) for cell in cells} - {None}
    return len(columns) if columns & {"text", "examples", "gloss", "word"} else 0
