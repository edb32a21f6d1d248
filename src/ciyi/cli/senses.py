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
from ciyi.lexicon.dictionary import CREDIT
from ciyi.output import Destination
from ciyi.records import DictionaryEntry, Sense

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
    """Show a word's senses, with an example of each, and its dictionary entries."""
    formats = ["tsv" if output else "table", *get_args(Format)]
    destination = Destination(output, format, formats, [*(lexicons or []), dictionary], force)
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    found = {word: model.senses(word) for word in map(options.typed_text, words)}
    # The other formats give lexicon rows, and the dictionary's entries are not that.
    entries = {word: model.look_up(word) if destination.format == "table" else () for word in found}
    if lacking := [word for word in found if not (found[word] or entries[word])]:
        message = (
            f"The model has no entry for {some_of(lacking)}. To add one, give --lexicon a "
            "table with the columns word, sense and gloss."
        )
        if len(lacking) == len(found):
            raise CiyiError(message)
        note(message)
    listed = [sense for word_senses in found.values() for sense in word_senses]
    if destination.format == "table":
        shown = (
            part
            for word in found
            for part in (*map(_shown, found[word]), *map(_entry_shown, entries[word]))
        )
        destination.write(["\n".join([*shown, *[f"{CREDIT}\n"] * any(entries.values())])])
    elif destination.format == "jsonl":
        destination.write(json_bytes(asdict(sense)) for sense in listed)
    else:
        destination.write([table_bytes(lexicon_rows(listed), destination.format)])


def _shown(sense: Sense) -> str:
    share = "" if sense.share is None else f"{sense.share:g}%"
    heading = aligned([(sense.word, sense.sense, sense.pinyin, sense.pos, share)])
    details = [aligned([(sense.gloss, sense.en)]), aligned([sense.examples[:1]])]
    return _indented(heading, details)


def _entry_shown(entry: DictionaryEntry) -> str:
    traditional = "" if entry.traditional == entry.word else entry.traditional
    heading = aligned([(entry.word, "(dictionary)", entry.pinyin, traditional)])
    classifiers = [f"Classifiers: {' '.join(entry.classifiers)}"] * bool(entry.classifiers)
    return _indented(heading, [aligned([[line]]) for line in (*entry.meanings, *classifiers)])


def _indented(heading: str, details: list[str]) -> str:
    return heading + "".join(f"    {line}" for line in details if line.strip())
