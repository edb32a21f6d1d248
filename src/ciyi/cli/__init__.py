"""The `ciyi` command."""

import errno
import gc
import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from ciyi.cli.terminal import note
from ciyi.errors import CiyiError

_COMMANDS = "tag senses train predict evaluate concordance serve explain reproduce".split()  # noqa: SIM905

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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # help and notes must survive any locale
            stream.reconfigure(errors="backslashreplace")
    # Tagging makes millions of small objects and no cycles, so collecting often only costs.
    gc.set_threshold(100_000)
    sys.setswitchinterval(0.001)  # an encoder's thread waits this long to start its next call
    try:
        for name in set(sys.argv[1:2]) & set(_COMMANDS) or _COMMANDS:  # each takes time to load
            app.command()(getattr(import_module(f"ciyi.cli.{name}"), name))
        app(prog_name="ciyi")
    except CiyiError as error:
        note(f"ciyi: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        full = error.errno in {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
        mend = (
            "Free some space, or write elsewhere."
            if full
            else "Check the path and its permissions."
        )
        note(f"ciyi: {place}{error.strerror or error}. {mend}")
        sys.exit(1)
    except MemoryError:
        note("ciyi: Out of memory. Close other programs, or split the input into smaller files.")
        sys.exit(1)
