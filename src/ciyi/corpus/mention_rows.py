"""The view of `tag --per-mention`: a row for each mention, beside its record's own fields."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ciyi import limits
from ciyi.corpus.items import Item, Selection, tag_items
from ciyi.corpus.views import RECORD_FORMATS, Layout
from ciyi.errors import CiyiError
from ciyi.formats.mentions import mention_cells, mention_columns
from ciyi.formats.values import cell_text
from ciyi.formats.writers import json_bytes
from ciyi.model import Model
from ciyi.records import Word


@dataclass(frozen=True)
class MentionRows:
    selection: Selection

    def formats(self, input_format: str | None) -> Sequence[str]:
        same = [input_format] if input_format and input_format in RECORD_FORMATS else []
        return [*same, "tsv", "csv", "xlsx", "jsonl"]

    def render(self, model: Model, items: list[Item], layout: Layout, is_first: bool) -> bytes:
        tagged = zip(items, tag_items(model, items, self.selection), strict=True)
        records = (record for item, words in tagged for record in _records(item, words, layout))
        if layout.format == "jsonl":
            return b"".join(map(json_bytes, records))
        own = _fields(items[0] if items else Item("", 0, ""), layout)
        header = [[*own, *mention_columns(own)]] * is_first
        cell = _sheet_cell if layout.format == "xlsx" else cell_text
        rows = ([*map(cell, record.values())] for record in records)
        return layout.table([*header, *rows], is_first)


def _sheet_cell(value: object) -> Any:
    """Numbers stay numbers, but for those with more digits than a spreadsheet keeps."""
    is_number = type(value) in (int, float) and len(cell_text(value)) in range(1, 16)
    return value if is_number else cell_text(value)


def _fields(item: Item, layout: Layout) -> Mapping[str, Any]:
    return {**layout.origin(item), "text": item.text} if item.fields is None else item.fields


def _records(item: Item, words: Sequence[Word], layout: Layout) -> Iterator[dict[str, Any]]:
    own = _fields(item, layout)
    if len(words) * sum(map(len, map(cell_text, own.values()))) > limits.REPEATED_CHARACTERS:
        raise CiyiError(
            f"{item.file}, line {item.line}: a copy of it for each of its {len(words):,} mentions "
            f"is past the limit of {limits.REPEATED_CHARACTERS:,} characters. Choose fewer words "
            "with --words, split the text, or drop --per-mention."
        )
    names = mention_columns(own)
    for word in words:
        if not word.is_later_part:
            yield {**own, **dict(zip(names, mention_cells(word), strict=True))}
