"""jieba's cut of folded text. Its dictionary is never changed, so all models can share it."""

from typing import NamedTuple

import rjieba

tagged = rjieba.tag  # each token's form and part-of-speech tag
in_dictionary = rjieba.has_word


class Token(NamedTuple):
    start: int
    end: int
    tag: str


def tokens(text: str) -> list[Token]:
    """Tagged tokens that cover the whole text, spaces and punctuation included."""
    found = []
    start = 0
    for form, tag in tagged(text):
        found.append(Token(start, start + len(form), tag))
        start += len(form)
    return found
