"""`ciyi discover`"""

from pathlib import Path
from typing import Annotated

import typer

from ciyi.cli import corpus_options, options
from ciyi.cli.terminal import progress_bars
from ciyi.corpus.discovery import api


def discover(
    word: Annotated[str | None, typer.Argument(help="Any word; it needs no entry.")] = None,
    inputs: corpus_options.Inputs = None,
    field: corpus_options.Field = None,
    input_format: corpus_options.Form = None,
    instances: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Sentences, each with one target, in place of a corpus."),
    ] = None,
    groups: Annotated[
        int | None, typer.Option(metavar="N", help="The number of groups. By default it is chosen.")
    ] = None,
    inside: corpus_options.Inside = False,
    lines: Annotated[int, typer.Option(min=0, help="Uses of each group in the terminal.")] = 5,
    format: Annotated[
        api.DiscoveryFormat | None,
        typer.Option(
            "--format", "-f", help="tsv, csv and xlsx are a sheet of groups; jsonl has each use."
        ),
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Group a word's uses by meaning, to find its senses."""
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    with progress_bars() as progress:
        api.discover(
            model,
            word and options.typed_text(word),
            inputs or None,
            output or "-",
            instances=instances,
            groups=groups,
            inside=inside,
            lines=lines,
            input_format=input_format,
            field=field,
            encoding=encoding,
            format=format,
            force=force,
            also_read=[*(lexicons or []), dictionary],
            progress=progress,
        )
