"""jieba's cut of folded text. Its dictionary is never changed, so all models can share it."""

from typing import NamedTuple

import rjieba


class Token(NamedTuple):
    start: int
    end: int
    tag: str


def tagged(text: str) -> list[tuple[str, str]]:
    """Each token's form and part-of-speech tag."""
    return rjieba.tag(text)


def tokens(text: str) -> list[Token]:
    """Tagged tokens that cover the whole text, spaces and punctuation included."""
    found = []
    start = 0
    for form, tag in tagged(text):
        found.append(Token(start, start + len(form), tag))
        start += len(form)
    return found


def in_dictionary(word: str) -> bool:
    return rjieba.has_word(word)
