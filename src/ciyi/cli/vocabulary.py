"""`ciyi vocabulary`"""

from typing import Annotated

import typer

from ciyi.cli import corpus_options, options, reading_options
from ciyi.cli.terminal import progress_bars
from ciyi.reading import vocabulary as listing


def vocabulary(
    text: corpus_options.Text = None,
    inputs: corpus_options.Inputs = None,
    field: corpus_options.Field = None,
    input_format: corpus_options.Form = None,
    rarer_than: reading_options.RarerThan = 0,
    known: reading_options.Known = None,
    format: Annotated[
        listing.VocabularyFormat | None,
        typer.Option("--format", "-f", help="apkg is an Anki deck."),
    ] = None,
    deck: Annotated[
        str | None, typer.Option(metavar="NAME", help="The deck's name. By default, its file's.")
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """List a text's words by sense, with counts and examples, as a table or an Anki deck."""
    text = corpus_options.given_text(text, inputs)
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    with progress_bars() as progress:
        listing.vocabulary(
            model,
            inputs or None,
            output or "-",
            text=text,
            rarer_than=rarer_than,
            known=known,
            input_format=input_format,
            field=field,
            encoding=encoding,
            format=format,
            deck=deck and options.typed_text(deck),
            force=force,
            also_read=[*(lexicons or []), dictionary],
            progress=progress,
        )
