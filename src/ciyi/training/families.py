"""Find the words that have the same two senses, so that each one's labels teach the others."""

import re
from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace

from ciyi.records import NOT_THE_WORD, Sense
from ciyi.tagging.method import LearnsFamilies, Method
from ciyi.training.words import WordData

_FEWEST_LABELLED_WORDS = 3
_NUMBERING = re.compile(r"\d|^[A-Za-z①-⑳甲乙]$|^(义项)?[一二]$")


def with_families(
    method: Method, words: Mapping[str, WordData], apart: Container[str] = ()
) -> tuple[Method, dict[str, WordData]]:
    """The words with their families marked, and the method that is to learn them.

    A word whose labels are all of one kind gains its family's other sense.
    """
    free = {key: word for key, word in words.items() if key not in apart}
    taught = Counter(frozenset(word.senses) for word in free.values() if all(word.label_counts()))
    pairs = [p for p, count in taught.items() if count >= _FEWEST_LABELLED_WORDS and _is_pair(p)]
    if not pairs or not isinstance(method, LearnsFamilies):
        return method, dict(words)
    members = {}
    for key, word in free.items():
        fitting = [pair for pair in pairs if word.senses.keys() <= pair]
        if len(fitting) == 1 and (word.labelled or len(word.senses) == 2):
            written = next(iter(word.senses.values())).word
            missing = {name: Sense(written, name) for name in fitting[0].difference(word.senses)}
            members[key] = replace(word, senses=word.senses | missing, in_family=True)
    return method.for_families(), {**words, **members}


def _is_pair(names: frozenset[str]) -> bool:
    """Numbering, as `1`, `b` or `s2`, means something else under each word."""
    is_numbering = any(map(_NUMBERING.search, names))
    return len(names) == 2 and (NOT_THE_WORD in names or not is_numbering)
