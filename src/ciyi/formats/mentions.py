"""A mention as a row, beside the columns of the record that holds it."""

from collections.abc import Collection
from typing import Any

from ciyi.formats.writers import TAG_COLUMNS, word_record
from ciyi.records import Word

_PREFIX = "ciyi_"


def mention_columns(taken: Collection[object]) -> list[str]:
    """Names for `mention_cells`. The user's columns keep theirs, so ours give way."""
    names = []
    for column in TAG_COLUMNS:
        name = "mention" if column == "text" else column
        while name in taken:
            name = _PREFIX + name
        names.append(name)
    return names


def mention_cells(word: Word) -> list[Any]:
    return [*map(word_record(word).get, TAG_COLUMNS)]
