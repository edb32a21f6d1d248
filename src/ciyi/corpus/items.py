"""The unit of a corpus: a line, a record or a CoNLL-U sentence, perhaps already cut."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from ciyi.model import Model
from ciyi.records import Word
from ciyi.text import segmenter
from ciyi.text.folding import fold

Tokens = Sequence[tuple[int, int]]  # the start and end of each of the user's own tokens

_SPACED = re.compile(r"\S+")
# word/pos, or the paper's word/pos/class; PKU's corpus also brackets [names/n like/v this/r]nt.
_TAGGED = re.compile(r"\[?(\S+?)/[A-Za-z]{1,6}\d?(?:/(?:[A-Z]|-1))?(?:\][a-z]+)?")
_HAN = re.compile("[\u3400-\u9fff]")
_CLAUSE_MARK = re.compile("[，。！？；、]")
_LONGEST_USUAL_WORD = 4


class Item(NamedTuple):
    file: str
    line: int
    text: str
    tokens: Tokens | None = None
    fields: Mapping[str, Any] | None = None  # the whole record, for jsonl and csv
    conllu: Sequence[str] = ()  # the sentence's own lines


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


def spaced_tokens(text: str) -> Tokens:
    return [token.span() for token in _SPACED.finditer(text)]


def tagged_tokens(text: str) -> Tokens:
    """The words of word/pos text, without their tags."""
    spans = spaced_tokens(text)
    return [m.span(1) if (m := _TAGGED.fullmatch(text, *span)) else span for span in spans]


def looks_tagged(text: str) -> bool:
    """Most tokens end in /pos. A lone 公里/h or A/B is raw text."""
    if "/" not in text:
        return False
    tokens = text.split()
    words = [match[1] for token in tokens if (match := _TAGGED.fullmatch(token))]
    return len(words) >= max(2, 0.6 * len(tokens)) and any(map(_HAN.search, words))


def looks_spaced(text: str) -> bool:
    """Words between spaces, with any punctuation standing alone. Titles and chat put spaces
    between phrases, which is raw text."""
    tokens = text.split()
    if len(tokens) < 3:
        return False
    words = [token for token in tokens if _HAN.search(token)]
    marks = sum(bool(_CLAUSE_MARK.fullmatch(token)) for token in tokens)
    if len(words) + marks < 3 or not words or any(map(_CLAUSE_MARK.search, words)):
        return False
    if marks:
        return sum(len(word) <= _LONGEST_USUAL_WORD for word in words) >= 0.8 * len(words)
    return sum(len(segmenter.tagged(fold(word))) == 1 for word in words) >= 0.8 * len(words)


def has_chinese(text: str) -> bool:
    return _HAN.search(text) is not None


def _placed(words: Sequence[Word], tokens: Tokens) -> list[Word]:
    joined_starts = accumulate((end - start for start, end in tokens), initial=0)
    token_at = dict(zip(joined_starts, tokens, strict=False))
    return [w._replace(start=token_at[w.start][0], end=token_at[w.start][1]) for w in words]
