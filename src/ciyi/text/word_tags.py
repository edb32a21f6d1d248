"""Text that another tagger has marked up: 他/r, 他_r, 他#PN, 他(R), or 他 / 背 / 包."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

Range = tuple[int, int]

_TOKEN = re.compile(r"\S+")
_LINE = re.compile(r"[^\r\n]+")
_HAN = re.compile("[\u3400-\u9fff]")
_DIGIT = re.compile(r"\d")
_SIGN_OF_MARKUP = re.compile(r"[/_#(][A-Za-z ]")
_SLASH_BETWEEN_WORDS = re.compile(" ?/ ")
# The paper adds a Cilin class, and the People's Daily corpus brackets names: [中国/ns 政府/n]nt
_SLASHED = re.compile(r"\[?(.+?)/([A-Za-z]\w*)(?:/([A-L]|-1)[\w=#@]*)?(?:\]/?\w*)?", re.ASCII)
_OTHERWISE_TAGGED = re.compile(r"(.+?)(?:[_#]|(\())([A-Za-z]\w{0,23})(?(2)\))", re.ASCII)
# Of PKU and its heirs (ICTCLAS, jieba, LTP), the Penn treebank, UD and CKIP, in that order.
_USUAL_TAG = re.compile(
    r"[a-z]|[abdmnrtv]g|a[dln]|mq|n[dhilrstwxz][a-z\d]{0,2}|r[ryz][stv]?|u[a-z]{1,4}\d?"
    r"|v[dfilnx]|vshi|vyou|w[a-z]{1,2}|p(ba|bei)|q[tv]|eng|np"
    r"|as|ba|c[cds]|de[cgrv]?|dt|etc|jj|l[bc]|msp|nn|od|p[nu]|s[bp]|v[acev]"
    r"|ad[jpv]|aux|[cs]conj|det|intj|noun|num|part|pron|propn|punct|sym|verb"
    r"|n[abcefp][a-z]{0,2}|v[bhjk]c?|d[afik][ab]?|c[ab][ab]|shi|\w+category",
    re.IGNORECASE,
)
_LEAST_SHARE_TAGGED = 0.6
_LONGEST_USUAL_WORD = 4


class TaggedWord(NamedTuple):
    start: int  # of the word, in its token
    word: str
    tag: str
    word_class: str | None = None


def tagged_word(token: str) -> TaggedWord | None:
    """The parts of one token, if it has a tag."""
    if parts := _SLASHED.fullmatch(token):
        return TaggedWord(parts.start(1), parts[1], parts[2], parts[3])
    if parts := _OTHERWISE_TAGGED.fullmatch(token):
        return TaggedWord(0, parts[1], parts[3])
    return None


def spaced_tokens(text: str) -> list[Range]:
    return [token.span() for token in _TOKEN.finditer(text)]


def tagged_tokens(text: str) -> list[Range]:
    """The words of text that is known to be a tagger's output, without its markup."""
    words = []
    for start, end in spaced_tokens(text):
        if found := tagged_word(text[start:end]):
            words.append((start + found.start, start + found.start + len(found.word)))
        elif text[start:end] != "/":
            words.append((start, end - text.endswith("/", start, end)))
    return words


def markup_ranges(text: str) -> list[Range]:
    """What to leave out of a tagger's output to have its plain text; nothing for other text.

    Each line is judged alone.
    """
    if not _SIGN_OF_MARKUP.search(text):
        return []
    return [
        (line.start() + start, line.start() + end)
        for line in _LINE.finditer(text)
        if _has_word_tags(line[0]) or _has_slashes_between_words(line[0])
        for start, end in _between_words(line[0])
    ]


def _has_word_tags(line: str) -> bool:
    """Most tokens end in a part of speech. Prices and speeds, as in 5元/m, don't count alone."""
    tokens = line.split()
    words = [t.word for t in map(tagged_word, tokens) if t and _USUAL_TAG.fullmatch(t.tag)]
    return len(words) >= max(2, _LEAST_SHARE_TAGGED * len(tokens)) and any(
        _HAN.search(word) and not _DIGIT.search(word) for word in words
    )


def _has_slashes_between_words(line: str) -> bool:
    """Not between phrases, as in a menu's path or a quoted poem."""
    pieces = _SLASH_BETWEEN_WORDS.split(line.strip())
    short = sum(len(piece) <= _LONGEST_USUAL_WORD or piece.isascii() for piece in pieces)
    return len(pieces) > 2 and short >= 0.8 * len(pieces) and _HAN.search(line) is not None


def _between_words(line: str) -> Iterator[Range]:
    for (_, start), (end, _) in pairwise([(0, 0), *tagged_tokens(line), (len(line), 0)]):
        joined = line[start - 1 : start] + line[end : end + 1]
        keeps_space = len(joined) == 2 and joined.isascii() and joined.isalnum()  # New York
        if start < end - keeps_space:
            yield start, end - keeps_space
