"""The `ciyi` command."""

import atexit
import errno
import gc
import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from ciyi.cli.terminal import Notes, note
from ciyi.errors import CiyiError

_COMMANDS = (
    *("tag", "pinyin", "senses", "annotate", "vocabulary", "train", "predict", "evaluate"),
    *("concordance", "discover", "serve", "explain", "reproduce"),
)

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # its tracebacks can show the user's text
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"ciyi {version('ciyi')}")
        raise typer.Exit


@app.callback()
def _ciyi(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Word sense disambiguation for Chinese. Try: ciyi tag "他还没还钱。" """


def main() -> None:
    _prepare_streams()
    # Tagging makes millions of small objects and no cycles, so collecting often only costs.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # or Python would search them all for cycles as it ends
    sys.setswitchinterval(0.0003)  # an encoder's thread waits this long to start its next call
    try:
        for name in set(sys.argv[1:2]) & set(_COMMANDS) or _COMMANDS:  # each takes time to load
            app.command()(getattr(import_module(f"ciyi.cli.{name}"), name))
        # On Windows, Typer would expand globs, ~ and %NAME% even in quotes, and so in a text.
        app(prog_name="ciyi", windows_expand_args=False)
    except CiyiError as error:
        _stop(str(error))
    except OSError as error:
        _stop(_described(error))
    except MemoryError:
        _stop("Out of memory. Close other programs, or split the input into smaller files.")


def _prepare_streams() -> None:
    # A closed stream is opened the wrong way round. Only its use then fails, and no file that
    # is opened later can take its number.
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    if sys.stdout is None:
        unwritable = io.FileIO(os.open(os.devnull, os.O_RDONLY), "w")
        sys.stdout = io.TextIOWrapper(unwritable, "utf-8", write_through=True)
    if sys.stderr is None:  # or print would send notes to standard output
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # help and notes must survive any locale
            stream.reconfigure(errors="backslashreplace")
    logger = logging.getLogger("ciyi")
    logger.handlers, logger.propagate = [Notes()], False


def _described(error: OSError) -> str:
    if error.errno == errno.EBADF:
        return "Standard input or output is closed. Name files with -i and -o."
    place = f"{error.filename}: " if error.filename else ""
    full = error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
    mend = "Free some space, or write elsewhere." if full else "Check the path and its permissions."
    return f"{place}{error.strerror or error}. {mend}"


def _stop(message: str) -> NoReturn:
    note(f"ciyi: {message}")
    sys.exit(1)
