"""The unit of a corpus: a line, a record or a CoNLL-U sentence, perhaps already cut."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ciyi.formats.documents.prose import Place
from ciyi.model import Model
from ciyi.records import Word
from ciyi.tagging.selection import View
from ciyi.text.line import key_of

Tokens = Sequence[tuple[int, int]]  # the start and end of each of the user's own tokens


class Item(NamedTuple):
    file: str
    line: int
    text: str
    tokens: Tokens | None = None
    fields: Mapping[str, Any] | None = None  # the whole record, for jsonl and csv
    conllu: Sequence[str] = ()  # the sentence's own lines
    place: Place | None = None  # in a document, whose paragraphs or cues `line` counts


class Selection(NamedTuple):
    """Which words to list: the keyword arguments of `Model.tag`."""

    words: tuple[str, ...] | None = None
    all_words: bool = False
    min_confidence: float = 0.0


def tag_items(model: Model, items: Sequence[Item], selection: Selection) -> list[list[Word]]:
    """Each item's words, with offsets into its own text."""
    raw = model.tag_many((i.text for i in items if i.tokens is None), **selection._asdict())
    cut = model.tag_tokens(
        ([i.text[start:end] for start, end in i.tokens] for i in items if i.tokens is not None),
        **selection._asdict(),
    )
    return [next(raw) if i.tokens is None else _placed(next(cut), i.tokens) for i in items]


def cut_items(model: Model, items: Sequence[Item], selection: Selection) -> list[list[Word]]:
    """Every word of each item. Of those outside the selection, only places and the lemma stay."""
    view = View.of(*selection)

    def kept(word: Word) -> Word:
        is_listed = (word.ranking or view.all_words) and view.lists(
            key_of(word.word), model.lexicon
        )
        is_sure = (word.confidence or 1) >= view.min_confidence
        if is_listed and is_sure:
            return word
        return Word(word.start, word.end, word.text, word.word, parts=word.parts)

    return [[*map(kept, words)] for words in tag_items(model, items, Selection(all_words=True))]


def _placed(words: Sequence[Word], tokens: Tokens) -> list[Word]:
    joined_starts = accumulate((end - start for start, end in tokens), initial=0)
    token_at = dict(zip(joined_starts, tokens, strict=False))
    return [w._replace(start=token_at[w.start][0], end=token_at[w.start][1]) for w in words]
