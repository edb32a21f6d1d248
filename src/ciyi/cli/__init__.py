"""The `ciyi` command."""

import errno
import io
import sys
from typing import Annotated

import typer

from ciyi.cli.concordance import concordance
from ciyi.cli.evaluate import evaluate
from ciyi.cli.explain import explain
from ciyi.cli.predict import predict
from ciyi.cli.reproduce import reproduce
from ciyi.cli.senses import senses
from ciyi.cli.serve import serve
from ciyi.cli.tag import tag
from ciyi.cli.terminal import note
from ciyi.cli.train import train
from ciyi.errors import CiyiError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,  # its tracebacks can show the user's text
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (tag, senses, train, predict, evaluate, concordance, serve, explain, reproduce):
    app.command()(command)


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
    try:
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
