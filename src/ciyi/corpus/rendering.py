"""Tagged items as the bytes of each output format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from ciyi.corpus import conllu
from ciyi.corpus.items import Item, Selection, cut_items, tag_items
from ciyi.corpus.views import Layout
from ciyi.errors import CiyiError
from ciyi.formats.aligned import aligned
from ciyi.formats.rows import cell_text
from ciyi.formats.writers import TAG_COLUMNS, json_bytes, tag_record, word_record
from ciyi.model import Model
from ciyi.records import Word

TagFormat = Literal["table", "jsonl", "tsv", "csv", "xlsx", "conllu"]

RESULT_KEY = "ciyi"

# The default for input that has other fields or columns to carry through.
_KEEPS_ALL_OF = {"conllu": "conllu", "jsonl": "jsonl", "csv": "jsonl", "tsv": "jsonl"}
_WORDS_AT_ONCE = 1000

Tagged = Sequence[tuple[Item, list[Word]]]


@dataclass(frozen=True)
class Tags:
    """The view that `tag` gives."""

    selection: Selection

    def formats(self, input_format: str | None) -> Sequence[str]:
        return [_KEEPS_ALL_OF.get(input_format or "", "table"), *get_args(TagFormat)]

    def render(self, model: Model, items: list[Item], layout: Layout, is_first: bool) -> bytes:
        words_of = cut_items if layout.format == "conllu" else tag_items
        tagged = list(zip(items, words_of(model, items, self.selection), strict=True))
        if layout.format == "jsonl":
            records = (json_parts(_record(layout, item, []), words) for item, words in tagged)
            return b"".join(part for parts in records for part in parts)
        if layout.format == "conllu":
            text = "".join(conllu.sentence_text(i, w, layout.place(i)) for i, w in tagged)
            return text.encode(errors="replace")
        if layout.format == "table":
            return aligned(_shown_rows(layout, tagged)).encode()
        return layout.table(_rows(layout, tagged, is_first), is_first)


def _rows(layout: Layout, tagged: Tagged, is_first: bool) -> Iterator[Sequence[str]]:
    """A row for each record that has fields of its own; otherwise one for each word."""
    places = ("file", "line") if layout.with_file else ("line",)
    if is_first:
        fields = tagged[0][0].fields if tagged else None
        yield (*places, *TAG_COLUMNS) if fields is None else (*fields, RESULT_KEY)
    for item, words in tagged:
        if item.fields is not None:
            yield [*map(cell_text, _record(layout, item, words).values())]
            continue
        place = [str(getattr(item, column)) for column in places]
        for record in map(word_record, words):
            yield [*place, *map(cell_text, map(record.get, TAG_COLUMNS))]


def json_parts(
    record: dict[str, Any], words: list[Word], with_ranking: bool = False
) -> Iterator[bytes]:
    """`record`, with `words` in its last field's empty list. At once, they could fill memory."""
    yield json_bytes(record).removesuffix(b"]}\n")
    for start in range(0, len(words), _WORDS_AT_ONCE):
        some = words[start : start + _WORDS_AT_ONCE]
        listed = json_bytes([word_record(word, with_ranking) for word in some])
        yield b", " * bool(start) + listed.removeprefix(b"[").removesuffix(b"]\n")
    yield b"]}\n"


def _record(layout: Layout, item: Item, words: list[Word]) -> dict[str, Any]:
    if item.fields is None:
        file = {"file": item.file} if layout.with_file else {}
        return file | tag_record(item.line, item.text, words)
    if RESULT_KEY in item.fields:
        raise CiyiError(
            f"{item.file}, line {item.line}: it has a field named {RESULT_KEY}, where the "
            "result would go. Rename that field, or tag the original file."
        )
    return {**item.fields, RESULT_KEY: [word_record(word) for word in words]}


def _shown_rows(layout: Layout, tagged: Tagged) -> Iterator[Sequence[str]]:
    for item, words in tagged:
        line = f"{layout.place(item)}:" if layout.with_line else ""
        for word in words:
            described = [word.sense or "", word.pinyin or "", word.gloss or "", word.en or ""]
            confidence = "" if word.confidence is None else f"{word.confidence:.2f}"
            yield [word.text, f"{line}{word.start}–{word.end}", *described, confidence]
