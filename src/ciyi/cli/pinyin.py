"""`ciyi pinyin`"""

from typing import Annotated

import typer

from ciyi.cli import corpus_options, options
from ciyi.cli.terminal import is_shown, progress_bars
from ciyi.corpus.pinyin import PinyinFormat, pinyin_corpus


def pinyin(
    text: corpus_options.Text = None,
    inputs: corpus_options.Inputs = None,
    field: corpus_options.Field = None,
    input_format: corpus_options.Form = None,
    style: options.Style = "marks",
    sandhi: options.Sandhi = False,
    format: Annotated[PinyinFormat | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Give the reading of each character of raw text.

    A --lexicon with only the columns word and pinyin sets readings, and always wins.
    """
    with progress_bars(wanted=not is_shown(output)) as progress:
        pinyin_corpus(
            inputs or None,
            output,
            text=corpus_options.given_text(text, inputs),
            style=style,
            sandhi=sandhi,
            input_format=input_format,
            field=field,
            encoding=encoding,
            format=format,
            force=force,
            model=model_folder,
            lexicon=lexicons,
            dictionary=dictionary,
            encoder=encoder,
            scheduler=scheduler,
            progress=progress,
        )
