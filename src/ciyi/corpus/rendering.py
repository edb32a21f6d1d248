"""Tagged items as the bytes of each output format."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ciyi.corpus import conllu
from ciyi.corpus.items import Item
from ciyi.errors import CiyiError
from ciyi.formats.aligned import aligned
from ciyi.formats.rows import cell_text
from ciyi.formats.writers import TAG_COLUMNS, delimited_bytes, json_bytes, tag_record, word_record
from ciyi.records import Word

RESULT_KEY = "ciyi"

_WORDS_AT_ONCE = 1000

Tagged = Sequence[tuple[Item, list[Word]]]


@dataclass(frozen=True)
class Layout:
    format: str
    with_file: bool = False  # results name their file, as there may be several
    with_line: bool = True  # a table shows line numbers

    def render(self, tagged: Tagged, is_first: bool) -> bytes:
        if self.format == "jsonl":
            return b"".join(part for pair in tagged for part in self._json_parts(*pair))
        if self.format == "conllu":
            text = "".join(conllu.sentence_text(i, w, self._place(i)) for i, w in tagged)
            return text.encode(errors="replace")
        if self.format == "table":
            return aligned(self._shown_rows(tagged)).encode()
        return delimited_bytes(self.rows(tagged, is_first), self.format, is_first)

    def rows(self, tagged: Tagged, is_first: bool) -> Iterator[Sequence[str]]:
        """A row for each record that has fields of its own; otherwise one for each word."""
        places = ("file", "line") if self.with_file else ("line",)
        if is_first:
            fields = tagged[0][0].fields if tagged else None
            yield (*places, *TAG_COLUMNS) if fields is None else (*fields, RESULT_KEY)
        for item, words in tagged:
            if item.fields is not None:
                yield [*map(cell_text, self._record(item, words).values())]
                continue
            place = [str(getattr(item, column)) for column in places]
            yield from ([*place, *map(cell_text, word_record(word).values())] for word in words)

    def _json_parts(self, item: Item, words: list[Word]) -> Iterator[bytes]:
        """The record, whose last field is its words. A long line's would fill memory at once."""
        yield json_bytes(self._record(item, [])).removesuffix(b"]}\n")
        for start in range(0, len(words), _WORDS_AT_ONCE):
            listed = json_bytes([*map(word_record, words[start : start + _WORDS_AT_ONCE])])
            yield b", " * bool(start) + listed.removeprefix(b"[").removesuffix(b"]\n")
        yield b"]}\n"

    def _record(self, item: Item, words: list[Word]) -> dict[str, Any]:
        if item.fields is None:
            file = {"file": item.file} if self.with_file else {}
            return file | tag_record(item.line, item.text, words)
        if RESULT_KEY in item.fields:
            raise CiyiError(
                f"{item.file}, line {item.line}: it has a field named {RESULT_KEY}, where the "
                "result would go. Rename that field, or tag the original file."
            )
        return {**item.fields, RESULT_KEY: [word_record(word) for word in words]}

    def _place(self, item: Item) -> str:
        return f"{item.file}:{item.line}" if self.with_file else str(item.line)

    def _shown_rows(self, tagged: Tagged) -> Iterator[Sequence[str]]:
        for item, words in tagged:
            line = f"{self._place(item)}:" if self.with_line else ""
            for word in words:
                described = [word.sense or "", word.pinyin or "", word.gloss or "", word.en or ""]
                confidence = "" if word.confidence is None else f"{word.confidence:.2f}"
                yield [word.text, f"{line}{word.start}–{word.end}", *described, confidence]


def with_one_header(chunks: Iterator[list[Item]]) -> Iterator[list[Item]]:
    """The chunks, provided that their records all fit under the first one's columns."""
    header = None
    for chunk in chunks:
        for index, item in enumerate(chunk):
            fields = item.fields or {}
            header = list(fields) if header is None else header
            if not fields.keys() <= set(header) or (header and item.fields is None):
                raise CiyiError(
                    f"{item.file}, line {item.line}: its fields are not the first record's, so "
                    "one table can't hold both. Use --format jsonl."
                )
            if header:
                chunk[index] = item._replace(fields={name: fields.get(name) for name in header})
        yield chunk
