"""`ciyi senses`"""

from dataclasses import asdict
from typing import Annotated, Literal, get_args

import typer

from ciyi.cli import options
from ciyi.cli.terminal import note, some_of
from ciyi.errors import CiyiError
from ciyi.formats.aligned import aligned
from ciyi.formats.rows import lexicon_rows
from ciyi.formats.writers import json_bytes, table_bytes
from ciyi.output import Destination
from ciyi.records import Sense

Format = Literal["table", "jsonl", "tsv", "csv", "xlsx"]


def senses(
    words: Annotated[list[str], typer.Argument(metavar="WORD...")],
    format: Annotated[
        Format | None,
        typer.Option("--format", "-f", help="All but table give lexicon rows, ready to edit."),
    ] = None,
    output: options.Output = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Show a word's senses, with an example of each."""
    formats = ["tsv" if output else "table", *get_args(Format)]
    destination = Destination(output, format, formats, [*(lexicons or []), dictionary], force)
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    found = {word: model.senses(word) for word in map(options.typed_text, words)}
    if lacking := [word for word, word_senses in found.items() if not word_senses]:
        message = (
            f"The model has no entry for {some_of(lacking)}. To add one, give --lexicon a "
            "table with the columns word, sense and gloss."
        )
        if len(lacking) == len(found):
            raise CiyiError(message)
        note(message)
    listed = [sense for word_senses in found.values() for sense in word_senses]
    if destination.format == "table":
        destination.write(["\n".join(map(_shown, listed))])
    elif destination.format == "jsonl":
        destination.write(json_bytes(asdict(sense)) for sense in listed)
    else:
        destination.write([table_bytes(lexicon_rows(listed), destination.format)])


def _shown(sense: Sense) -> str:
    share = "" if sense.share is None else f"{sense.share:g}%"
    heading = aligned([(sense.word, sense.sense, sense.pinyin, sense.pos, share)])
    details = [aligned([(sense.gloss, sense.en)]), aligned([sense.examples[:1]])]
    return heading + "".join(f"    {line}" for line in details if line.strip())
