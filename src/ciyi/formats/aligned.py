"""Text for a terminal: columns that line up, and no character that could drive it."""

import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len as width
from rich.cells import set_cell_size

__all__ = ["aligned", "clipped", "inert", "width"]

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_ALIGNED = 72  # one long cell shouldn't push every row off the screen


def aligned(rows: Iterable[Sequence[object]]) -> str:
    """The rows as lines, with their columns lined up."""
    table = [[inert(str(cell)).replace("\n", "\\n") for cell in row] for row in rows]
    widths: dict[int, int] = {}
    for row in table:
        for column, cell in enumerate(row):
            widths[column] = max(widths.get(column, 0), min(width(cell), _WIDEST_ALIGNED))
    lines = (
        "".join(
            cell + " " * (max(widths[i] - width(cell), 0) + 2)
            for i, cell in enumerate(row)
            if widths[i]
        )
        for row in table
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def clipped(text: str, cells: int) -> str:
    """The text, ending in … where it would be wider than `cells`."""
    return text if width(text) <= cells else set_cell_size(text, cells - 1).rstrip() + "…"


def inert(text: str) -> str:
    """Control characters spelled out, so that text can't drive the terminal."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
