"""`ciyi predict`"""

import sys
from collections import Counter
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from ciyi.cli import options
from ciyi.cli.terminal import counted, note, progress_bars, some_of
from ciyi.formats.aligned import aligned
from ciyi.formats.answer_keys import key_text
from ciyi.formats.rows import cell_text
from ciyi.formats.sources import read_instances
from ciyi.formats.writers import json_bytes, prediction_record, table_bytes
from ciyi.output import Destination

Format = Literal["table", "jsonl", "tsv", "csv", "xlsx", "key"]

_ADDED_COLUMNS = ("predicted_sense", "confidence")


def predict(
    file: Annotated[Path, typer.Argument(help="Sentences, each with one target.")],
    uncertain_first: Annotated[
        bool,
        typer.Option("--uncertain-first", help="Put the least certain rows first, to label next."),
    ] = False,
    format: Annotated[Format | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Give the sense of each row's target, beside the row's own columns."""
    formats = [_default_format(file, output), *get_args(Format)]
    destination = Destination(output, format, formats, [file, *(lexicons or []), dictionary], force)
    table, instances = read_instances(file, encoding)
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    with progress_bars() as progress:
        words = model.answer(instances, progress)
    order = list(range(len(words)))
    if uncertain_first:  # a word that the model lacks has no confidence, and goes last
        order.sort(key=lambda index: words[index].confidence or 2)

    if destination.format == "jsonl":
        destination.write(json_bytes(prediction_record(instances[i].id, words[i])) for i in order)
    elif destination.format == "key":
        destination.write([key_text(instances, [word.sense for word in words]).encode()])
    else:
        rows = [[*table.header, *_unused_names(table.header)]]
        for index in order:
            own = map(table.rows[index].cells.get, range(len(table.header)))
            rows.append([*map(cell_text, [*own, words[index].sense, words[index].confidence])])
        is_shown = destination.format == "table"
        destination.write([aligned(rows)] if is_shown else [table_bytes(rows, destination.format)])
    note_unknown_words([word.word for word in words if word.sense is None])


def note_unknown_words(words: Sequence[str]) -> None:
    if counts := Counter(words):
        listed = some_of([f"{word} ({times})" for word, times in counts.most_common()])
        note(
            f"No sense for {counted(len(words), 'row')}: "
            f"the model doesn't know {counted(len(counts), 'word')}: {listed}"
        )


def _default_format(file: Path, output: str | None) -> str:
    if output is None and sys.stdout.isatty():
        return "table"
    return {".csv": "csv", ".jsonl": "jsonl"}.get(file.suffix.lower(), "tsv")


def _unused_names(header: Sequence[str]) -> list[str]:
    """Names for the added columns, numbered if the table already has either."""
    choices = ([f"{name}_{n}" if n > 1 else name for name in _ADDED_COLUMNS] for n in count(1))
    return next(names for names in choices if set(header).isdisjoint(names))
