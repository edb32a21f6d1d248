"""The options that say which words a reader needs help with."""

from pathlib import Path
from typing import Annotated

import typer

RarerThan = Annotated[
    int, typer.Option(min=0, metavar="RANK", help="Leave out this many of the commonest words.")
]
Known = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", help="Leave out the words that this lists. Can be repeated."),
]
