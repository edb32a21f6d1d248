"""What people see: notes and progress bars. Users' text is never markup."""

import logging
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from ciyi.formats.aligned import inert
from ciyi.progress import Progress, silent

_SECONDS_BEFORE_A_BAR = 0.5


def note(message: str) -> None:
    print(inert(message), file=sys.stderr)


class Notes(logging.Handler):
    """Shows what the library has to say as the commands' own notes."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 12) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def is_shown(output: str | None) -> bool:
    """Whether results go to a terminal, where a bar would tear them."""
    return output in (None, "-") and sys.stdout.isatty()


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
