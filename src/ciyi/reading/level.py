"""Which words a reader needs help with."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from pathlib import Path

from ciyi.errors import CiyiError
from ciyi.formats.columns import columns_of
from ciyi.formats.decoding import read_text, split_lines
from ciyi.formats.kinds import ending_of, require_text
from ciyi.formats.rows import cell_text
from ciyi.formats.sources import PathLike, existing_file
from ciyi.formats.tables import read_tables
from ciyi.formats.workbook import read_sheets
from ciyi.model import Model
from ciyi.records import Word
from ciyi.text.characters import HAN
from ciyi.text.folding import fold
from ciyi.text.line import key_of

Known = PathLike | Iterable[PathLike] | None  # a file, or a list of words and of Path objects

_HAS_HAN = re.compile(f"[{HAN}]").search
_TAG = re.compile(r"<[^<>]*>|&nbsp;")  # as in Anki's exports
_CELL = re.compile(r"""[^\s,，、;；/|"'()（）\[\]【】.:：]+""")


class Level:
    """Every Chinese word, less those among the `rarer_than` commonest and those that are known."""

    def __init__(self, model: Model, rarer_than: int = 0, known: Known = None) -> None:
        if rarer_than < 0:
            raise CiyiError("A rank can't be negative. Give one such as 3000, or 0 for all words.")
        self._model, self._rarer_than = model, rarer_than
        given = [Path(known)] if isinstance(known, str | os.PathLike) else list(known or ())
        self.files = [existing_file(one) for one in given if not isinstance(one, str)]
        pairs = [(one, "") for one in given if isinstance(one, str)]
        pairs += [pair for path in self.files for pair in _known_in(path)]
        self._known = {(key_of(word.strip()), sense.strip()) for word, sense in pairs}

    def needs_help(self, word: Word) -> bool:
        if not _HAS_HAN(fold(word.word)):
            return False
        if self._known:
            key = key_of(word.word)
            if (key, "") in self._known or (key, word.sense) in self._known:
                return False
        if not self._rarer_than:
            return True
        rank = self._model.rank(word.word)
        return word.pos != "NUM" if rank is None else rank > self._rarer_than


def _known_in(path: Path) -> list[tuple[str, str]]:
    """Each word of a list or a table, with the sense that is known; empty for all of them."""
    if ending_of(path) in {"xlsx", "xlsm"}:
        lines = ["\t".join(cells) for rows in read_sheets(path).values() for _, cells in rows]
    else:
        require_text(path)
        lines = [line for line in split_lines(read_text(path)) if line.strip()]
    columns = set(columns_of(_CELL.findall(lines[0] if lines else "")))
    is_table = "word" in columns and len(columns - {None}) > 1
    return list(_in_table(path) if is_table else ((word, "") for word in _in_list(lines)))


def _in_table(path: Path) -> Iterator[tuple[str, str]]:
    for table in read_tables(path):
        columns = columns_of(table.header)
        for row in table.rows:
            cells = {columns[at]: cell for at, cell in row.cells.items() if at < len(columns)}
            yield cell_text(cells.get("word")), cell_text(cells.get("sense"))


def _in_list(lines: Sequence[str]) -> Iterator[str]:
    """Where a word is followed by its pinyin or its English, the rest of its line describes it."""
    for line in lines:
        if not line.startswith(("#", "//")):
            cells = dropwhile(lambda cell: not _HAS_HAN(cell), _CELL.findall(_TAG.sub("", line)))
            yield from takewhile(_HAS_HAN, cells) if len(lines) > 1 else cells
