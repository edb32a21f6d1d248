"""`ciyi annotate`"""

from pathlib import Path
from typing import Annotated

import typer

from ciyi.cli import corpus_options, options, reading_options
from ciyi.cli.terminal import progress_bars
from ciyi.reading import annotating


def annotate(
    file: Annotated[Path, typer.Argument(help="txt, Markdown, html, epub, docx, srt, ass or vtt.")],
    output: Annotated[
        str,
        typer.Option("--output", "-o", metavar="FILE", help="The same kind of file, or .html."),
    ],
    style: options.Style = "marks",
    sandhi: options.Sandhi = False,
    rarer_than: reading_options.RarerThan = 0,
    known: reading_options.Known = None,
    input_format: corpus_options.Form = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Add readings and meanings to a book, a page or subtitles."""
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    with progress_bars() as progress:
        annotating.annotate(
            model,
            file,
            output,
            style=style,
            sandhi=sandhi,
            rarer_than=rarer_than,
            known=known,
            input_format=input_format,
            encoding=encoding,
            force=force,
            also_read=[*(lexicons or []), dictionary],
            progress=progress,
        )
