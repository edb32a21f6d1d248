"""Section 1 of the paper: words and their parts of speech, from raw text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ciyi.text import segmenter
from ciyi.text.line import Mention

_REACH = 24  # characters that are tagged to each side: ample for two words
_SENTENCE_END = re.compile("[。！？\n]")
_PKU_TAGS = {"x": "w", "eng": "nx"}


class Token(NamedTuple):
    form: str  # folded
    tag: str


def plain_tag(tag: str) -> str:
    """One name for what jieba and the Peking University tag sets write as uj and u, or x and wj."""
    tag = tag.lower()
    return tag[0] if tag.startswith(("u", "w")) else _PKU_TAGS.get(tag, tag)


def tagged(text: str) -> list[Token]:
    """The words and punctuation of folded text."""
    return [part for token in jieba_tokens(text) for part in _parts(token)]


def jieba_tokens(text: str) -> list[Token]:
    pairs = segmenter.tagged(text)
    return [Token(form, plain_tag(tag)) for form, tag in pairs if not form.isspace()]


def sides(mention: Mention) -> tuple[str, str]:
    """The sentence's text next to the mention. Tagged apart, they force its boundaries."""
    text = mention.line.folded
    before = _SENTENCE_END.split(text[max(mention.start - _REACH, 0) : mention.start])[-1]
    after = text[mention.end : mention.end + _REACH]
    ending = _SENTENCE_END.search(after)
    return before, after[: ending.end()] if ending else after


def _parts(token: Token) -> Iterator[Token]:
    """jieba lists phrases such as 医疗机构 as words, where the paper and Cilin have two."""
    halves = token.form[:2], token.form[2:]
    if len(token.form) == 4 and token.tag != "i" and all(map(segmenter.in_dictionary, halves)):
        for half in halves:
            yield from jieba_tokens(half)
    else:
        yield token
