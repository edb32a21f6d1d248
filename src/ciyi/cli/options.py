"""The options that several commands share."""

import os
from pathlib import Path
from typing import Annotated, Literal

import typer

from ciyi.cli.terminal import progress_bars
from ciyi.corpus.model_source import ModelSource
from ciyi.errors import CiyiError
from ciyi.model import Model

ModelFolder = Annotated[
    Path | None,
    typer.Option("--model", "-m", metavar="DIR", help="A trained model, in place of the built-in."),
]
Lexicons = Annotated[
    list[Path] | None,
    typer.Option(
        "--lexicon",
        metavar="FILE",
        help="Your own senses, labels or readings, over the model's. Can be repeated.",
    ),
]
Dictionary = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A dictionary in CC-CEDICT's format, to take its place."),
]
Encoder = Annotated[
    Literal["base", "fast"] | None,
    typer.Option(help="fast is less accurate, many times quicker, and needs no download."),
]
Style = Annotated[Literal["marks", "numbers", "zhuyin"], typer.Option(help="As lǜ, lv4 or ㄌㄩˋ.")]
Sandhi = Annotated[
    bool, typer.Option("--sandhi", help="Give tones as they are spoken: ní hǎo, yí dìng.")
]
Output = Annotated[
    str | None,  # a Path would drop the slash of `results/`
    typer.Option("--output", "-o", metavar="FILE", help="Write here. Its ending sets the format."),
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace the output even if it may have been edited.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Share the work over a Dask cluster.")
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The input's encoding, such as gbk, if it is misread."),
]
Key = Annotated[Path | None, typer.Option(metavar="FILE", help="The answers, as a Senseval key.")]


def load_model(
    folder: Path | None,
    lexicons: list[Path] | None,
    encoder: str | None,
    encoding: str | None,
    dictionary: Path | None = None,
) -> Model:
    with progress_bars() as progress:
        source = ModelSource.of(folder, lexicons or [], encoder, encoding, progress, dictionary)
        return source.load()


def typed_text(argument: str) -> str:
    """An argument as it was typed: an ASCII locale hands over UTF-8 as escaped bytes."""
    if not any("\udc80" <= character <= "\udcff" for character in argument):
        return argument
    try:
        return os.fsencode(argument).decode()
    except UnicodeError:
        raise CiyiError(
            "An argument is not valid UTF-8. Put the text in a file, and give that."
        ) from None
