"""The view that `pinyin` gives: a syllable for each character of each line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from typing import Any, Literal, Unpack, get_args

from ciyi.corpus.items import Item, Selection, tag_items
from ciyi.corpus.runs import Paths, RunOptions, run_view
from ciyi.corpus.views import RECORD_FORMATS, Layout
from ciyi.formats.aligned import aligned, inert, width
from ciyi.formats.rows import cell_text
from ciyi.formats.sources import PathLike
from ciyi.formats.writers import json_bytes
from ciyi.model import Model
from ciyi.tagging.syllables import syllables
from ciyi.text.pinyin import check_style

PinyinFormat = Literal["text", "table", "jsonl", "tsv", "csv", "xlsx"]
Syllables = list[str | None]

_ERHUA_THAT_JOINS = ("r", "ㄦ")  # nǎr; but r5 stands apart, as it would follow a digit
_TABLE_WIDTH = 78


def pinyin_corpus(
    inputs: Paths = None,
    output: PathLike | None = None,
    *,
    style: str = "marks",
    sandhi: bool = False,
    **options: Unpack[RunOptions],
) -> None:
    """Write the readings of files, folders or globs to `output`, as `ciyi pinyin` does.

    It takes the inputs and options of `tag_corpus`, and resumes as that does.
    """
    check_style(style)
    run_view(Readings(style, bool(sandhi)), inputs, output, options)


@dataclass(frozen=True)
class Readings:
    style: str = "marks"
    sandhi: bool = False

    def formats(self, input_format: str | None) -> Sequence[str]:
        return ["jsonl"] * (input_format in RECORD_FORMATS) + [*get_args(PinyinFormat)]

    def render(self, model: Model, items: list[Item], layout: Layout, is_first: bool) -> bytes:
        read = list(self.read(model, items))
        if layout.format == "jsonl":
            return b"".join(json_bytes(layout.record(i, "syllables", found)) for i, found in read)
        if layout.format == "text":
            return "".join(f"{inert(_spelled_out(*one))}\n" for one in read).encode()
        if layout.format == "table":
            return "".join(part for one in read for part in _interlinear(*one)).encode()
        return layout.table(_rows(layout, read, is_first), is_first)

    def read(self, model: Model, items: Sequence[Item]) -> Iterator[tuple[Item, Syllables]]:
        """Each item, with a syllable or None for each character of its own text."""
        joined = [*map(_joined, items)]
        tagged = tag_items(model, joined, Selection(all_words=True))
        for item, plain, words in zip(items, joined, tagged, strict=True):
            found = syllables(plain.text, words, self.style, self.sandhi)
            if item.tokens is not None:
                places = (at for token in item.tokens for at in range(*token))
                found = [*map(dict(zip(places, found, strict=True)).get, range(len(item.text)))]
            yield item, found


def _joined(item: Item) -> Item:
    """Without the spaces and tags between the user's tokens, which sandhi must reach across."""
    if item.tokens is None:
        return item
    forms = [item.text[start:end] for start, end in item.tokens]
    tokens = list(pairwise(accumulate(map(len, forms), initial=0)))
    return item._replace(text="".join(forms), tokens=tokens)


def _pieces(item: Item, found: Syllables) -> list[tuple[str, str]]:
    """Each syllable's characters and the syllable; and each run of other text, with none."""
    pieces: list[tuple[str, str]] = []
    for start, end in [(0, len(item.text))] if item.tokens is None else item.tokens:
        pairs = zip(item.text[start:end], found[start:end], strict=True)
        for is_read, group in groupby(pairs, key=lambda pair: bool(pair[1])):
            if not is_read:
                pieces += [(run, "") for run in "".join(pair[0] for pair in group).split()]
                continue
            for character, syllable in group:
                if syllable in _ERHUA_THAT_JOINS and pieces and pieces[-1][1]:
                    pieces[-1] = (pieces[-1][0] + character, f"{pieces[-1][1]}{syllable}")
                else:
                    pieces.append((character, syllable or ""))
    return pieces


def _spelled_out(item: Item, found: Syllables) -> str:
    return " ".join(syllable or written for written, syllable in _pieces(item, found))


def _interlinear(item: Item, found: Syllables) -> Iterator[str]:
    """Syllables above their characters, in rows that fit a terminal."""
    rows: list[list[tuple[str, str]]] = []
    room = 0
    for written, syllable in _pieces(item, found):
        needed = max(width(written), width(syllable)) + 2
        if needed > room:
            rows.append([])
            room = _TABLE_WIDTH
        rows[-1].append((syllable, written))
        room -= needed
    return (aligned(zip(*row, strict=True)) + "\n" for row in rows)


def _rows(
    layout: Layout, read: Sequence[tuple[Item, Syllables]], is_first: bool
) -> Iterator[Sequence[str]]:
    records: list[dict[str, Any]] = [
        layout.record(item, "pinyin", _spelled_out(item, found)) for item, found in read
    ]
    if is_first:
        yield [*next(iter(records), layout.record(Item("", 0, ""), "pinyin", ""))]
    yield from ([*map(cell_text, record.values())] for record in records)
