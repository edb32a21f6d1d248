"""`ciyi concordance`"""

from typing import Annotated

import typer

from ciyi.cli import corpus_options, options
from ciyi.cli.terminal import progress_bars
from ciyi.corpus.concordance import api


def concordance(
    word: Annotated[str, typer.Argument(help="Any word, in either script.")],
    inputs: corpus_options.Inputs = None,
    field: corpus_options.Field = None,
    input_format: corpus_options.Form = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="folder|file|FIELD", help="Compare the corpus's parts, such as genres."
        ),
    ] = None,
    inside: corpus_options.Inside = False,
    sort: Annotated[
        api.Order, typer.Option(help="Order uses by a side's context, or the oddest first.")
    ] = "corpus",
    sample: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Write N random uses, as a table to label."),
    ] = None,
    seed: Annotated[int, typer.Option(help="For --sample.")] = 0,
    lines: Annotated[int, typer.Option(min=0, help="Uses of each sense in the terminal.")] = 10,
    format: Annotated[api.ConcordanceFormat | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Count and show a word's uses in a corpus, by sense."""
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    with progress_bars() as progress:
        api.concordance(
            model,
            options.typed_text(word),
            inputs or None,
            output or "-",
            by=by,
            inside=inside,
            sort=sort,
            sample=sample,
            seed=seed,
            lines=lines,
            input_format=input_format,
            field=field,
            encoding=encoding,
            format=format,
            force=force,
            also_read=[*(lexicons or []), dictionary],
            progress=progress,
        )
