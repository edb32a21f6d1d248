"""Tagged items as the bytes of each output format."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, get_args

from ciyi.corpus import conllu
from ciyi.corpus.items import Item, Selection, cut_items, tag_items
from ciyi.corpus.views import RECORD_FORMATS, RESULT_KEY, Layout
from ciyi.formats.aligned import aligned, clipped
from ciyi.formats.documents.prose import described
from ciyi.formats.rows import cell_text
from ciyi.formats.writers import TAG_COLUMNS, json_bytes, word_record
from ciyi.model import Model
from ciyi.records import Choice, Meaning, Sense, Word

TagFormat = Literal["table", "jsonl", "tsv", "csv", "xlsx", "conllu"]

_WORDS_AT_ONCE = 1000
_LONGEST_CACHED = 20  # characters of a word
_ZERO = re.compile(rb'(?<=[a-z]"): 0')  # a quote inside a string follows a backslash
_WIDEST_MEANING = 32  # terminal cells
_KINDS = {"PROPN": "(name)", "NUM": "(number)", "dictionary": "(dictionary)"}  # for want of a sense

Tagged = Sequence[tuple[Item, list[Word]]]


@dataclass(frozen=True)
class Tags:
    """The view that `tag` gives."""

    selection: Selection

    def formats(self, input_format: str | None) -> Sequence[str]:
        keeps_all = ["conllu"] * (input_format == "conllu") + ["jsonl"] * (
            input_format in RECORD_FORMATS
        )
        return [*keeps_all, *get_args(TagFormat)]

    def render(self, model: Model, items: list[Item], layout: Layout, is_first: bool) -> bytes:
        words_of = cut_items if layout.format == "conllu" else tag_items
        tagged = list(zip(items, words_of(model, items, self.selection), strict=True))
        if layout.format == "jsonl":
            records = (
                json_parts(layout.record(item, "words", []), words) for item, words in tagged
            )
            return b"".join(part for parts in records for part in parts)
        if layout.format == "conllu":
            in_full = self.selection.all_words
            text = "".join(conllu.sentence_text(i, w, layout.place(i), in_full) for i, w in tagged)
            return text.encode(errors="replace")
        if layout.format == "table":
            return aligned(_shown_rows(layout, tagged)).encode()
        return layout.table(_rows(layout, tagged, is_first), is_first)


def _rows(layout: Layout, tagged: Tagged, is_first: bool) -> Iterator[Sequence[str]]:
    """A row for each record that has fields of its own; otherwise one for each word."""
    if is_first:
        places = layout.origin(Item("", 0, ""))
        fields = tagged[0][0].fields if tagged else None
        yield (*places, *TAG_COLUMNS) if fields is None else (*fields, RESULT_KEY)
    for item, words in tagged:
        if item.fields is not None:
            record = layout.record(item, "words", [*map(word_record, words)])
            yield [*map(cell_text, record.values())]
            continue
        place = [*map(str, layout.origin(item).values())]
        for record in map(word_record, words):
            yield [*place, *map(cell_text, map(record.get, TAG_COLUMNS))]


def json_parts(
    record: dict[str, Any], words: list[Word], with_ranking: bool = False
) -> Iterator[bytes]:
    """`record`, with `words` in its last field's empty list. At once, they could fill memory."""
    yield json_bytes(record).removesuffix(b"]}\n")
    for start in range(0, len(words), _WORDS_AT_ONCE):
        some = words[start : start + _WORDS_AT_ONCE]
        yield b", " * bool(start) + b", ".join([_word_json(word, with_ranking) for word in some])
    yield b"]}\n"


def _word_json(word: Word, with_ranking: bool) -> bytes:
    if with_ranking or word.within or word.parts or len(word.text) > _LONGEST_CACHED:
        return json_bytes(word_record(word, with_ranking))[:-1]
    if not word.ranking:
        return _template(word.text, word.word, word.meaning) % (word.start, word.end)
    sense = word.ranking[0].sense
    template = _template(word.text, word.word, word.meaning, sense.sense, sense.gloss)
    return template % (word.start, word.end, word.confidence)


@lru_cache(maxsize=20_000)
def _template(
    text: str, word: str, meaning: Meaning, sense: str | None = None, gloss: str = ""
) -> bytes:
    """A word's JSON with blanks for its numbers, which are all that differs between its uses."""
    ranking = () if sense is None else (Choice(Sense(word, sense, gloss), 0),)
    record = word_record(Word(0, 0, text, word, ranking, meaning=meaning, standing=0))
    return _ZERO.sub(b": %r", json_bytes(record)[:-1].replace(b"%", b"%%"))


def _shown_rows(layout: Layout, tagged: Tagged) -> Iterator[Sequence[str]]:
    for item, words in tagged:
        line = f"{layout.place(item)}:" if layout.with_line else ""
        for word in words:
            kind = _KINDS.get(word.pos or "") or _KINDS.get(word.source or "", "")
            meanings = (clipped(one or "", _WIDEST_MEANING) for one in (word.gloss, word.en))
            whole = word.word if word.parts else word.within and word.within.word
            yield [
                word.text,
                f"{line}{word.start}–{word.end}",
                word.sense or kind,
                word.pinyin or "",
                *meanings,
                f"{'part of' if word.parts else 'in'} {whole}" if whole else "",
                "" if word.confidence is None else f"{word.confidence:.2f}",
                described(item.place),
            ]
