"""What people see: aligned tables, notes and progress bars. Users' text is never markup."""

import re
import sys
import time
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import Any

from ciyi.progress import Progress, silent

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_ALIGNED = 60  # one long cell shouldn't push every row off the screen
_SECONDS_BEFORE_A_BAR = 0.5


def note(message: str) -> None:
    print(_inert(message), file=sys.stderr)


def aligned(rows: Iterable[Sequence[object]]) -> str:
    """The rows as lines, with their columns lined up."""
    table = [[_inert(str(cell)).replace("\n", "\\n") for cell in row] for row in rows]
    widths: dict[int, int] = {}
    for row in table:
        for column, cell in enumerate(row):
            widths[column] = max(widths.get(column, 0), min(_width(cell), _WIDEST_ALIGNED))
    lines = (
        "".join(
            cell + " " * (max(widths[i] - _width(cell), 0) + 2)
            for i, cell in enumerate(row)
            if widths[i]
        )
        for row in table
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


@contextmanager
def progress_bars(wanted: bool = True) -> Iterator[Progress]:
    """Bars on a terminal's standard error, once the work has proved to be long."""
    if not (wanted and sys.stderr.isatty()):
        yield silent
        return
    began = time.monotonic()
    with ExitStack() as stack:
        bars: Any = None
        tasks: dict[str, int] = {}

        def report(stage: str, done: int, total: int) -> None:
            nonlocal bars
            if time.monotonic() - began < _SECONDS_BEFORE_A_BAR:
                return
            bars = bars or stack.enter_context(_rich_bars())
            if stage not in tasks:
                tasks[stage] = bars.add_task(stage, total=total or None)
            bars.update(tasks[stage], completed=done)

        yield report


def _rich_bars() -> Any:
    from rich import console, progress

    return progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(text_format_no_percentage="{task.completed:,.0f}"),
        progress.TimeRemainingColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )


def _inert(text: str) -> str:
    """Control characters spelled out, so that text can't drive the terminal."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


@lru_cache(maxsize=4096)
def _width(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(character) in "WF" for character in text)
