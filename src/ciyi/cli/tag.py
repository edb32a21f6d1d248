"""`ciyi tag`"""

from typing import Annotated

import typer

from ciyi.cli import corpus_options, options
from ciyi.cli.terminal import is_shown, progress_bars
from ciyi.corpus.rendering import TagFormat
from ciyi.corpus.runs import tag_corpus


def tag(
    text: corpus_options.Text = None,
    inputs: corpus_options.Inputs = None,
    field: corpus_options.Field = None,
    input_format: corpus_options.Form = None,
    words: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST|FILE", help="Only these: 苹果,小米 or a file with one a line."),
    ] = None,
    all_words: Annotated[
        bool, typer.Option("--all", help="List every word, with its reading and meaning.")
    ] = False,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Leave out tags less sure than this.")
    ] = 0.0,
    per_mention: Annotated[
        bool,
        typer.Option("--per-mention", help="A row for each mention, beside the input's columns."),
    ] = False,
    format: Annotated[TagFormat | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    force: options.Force = False,
    scheduler: options.Scheduler = None,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Give the sense of each ambiguous word in raw text.

    With -i and -o, an interrupted run goes on where it stopped.
    """
    text = corpus_options.given_text(text, inputs)
    wanted = None
    if words:
        model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
        wanted = corpus_options.wanted_words(words, model, all_words)
    with progress_bars(wanted=not is_shown(output)) as progress:
        tag_corpus(
            inputs or None,
            output,
            text=text,
            words=wanted,
            all_words=all_words,
            min_confidence=min_confidence,
            per_mention=per_mention,
            input_format=input_format,
            field=field,
            encoding=encoding,
            format=format,
            force=force,
            also_read=[one for one in words or [] if corpus_options.is_file(one)],
            model=model_folder,
            lexicon=lexicons,
            dictionary=dictionary,
            encoder=encoder,
            scheduler=scheduler,
            progress=progress,
        )
