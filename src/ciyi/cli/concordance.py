"""`ciyi concordance`"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from ciyi.cli import corpus_options, options
from ciyi.cli.terminal import counted, note, percent, progress_bars
from ciyi.corpus.concordance import Concordance, collect
from ciyi.corpus.concordance_page import page
from ciyi.corpus.inputs import Corpus
from ciyi.corpus.items import Item
from ciyi.corpus.reading import Reader
from ciyi.errors import CiyiError
from ciyi.formats.aligned import aligned, inert, width
from ciyi.formats.rows import cell_text
from ciyi.formats.writers import table_bytes
from ciyi.output import Destination

Format = Literal["table", "tsv", "csv", "xlsx", "html"]

_CONTEXT_SHOWN = 16


def concordance(
    word: Annotated[str, typer.Argument()],
    inputs: corpus_options.Inputs = None,
    field: corpus_options.Field = None,
    input_format: corpus_options.Form = None,
    by: Annotated[
        str | None,
        typer.Option(
            metavar="folder|file|FIELD", help="Compare the corpus's parts, such as genres."
        ),
    ] = None,
    sample: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Write N random uses, as a table to label."),
    ] = None,
    seed: Annotated[int, typer.Option(help="For --sample.")] = 0,
    lines: Annotated[int, typer.Option(min=0, help="Uses of each sense in the terminal.")] = 10,
    format: Annotated[Format | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Count and show a word's uses in a corpus, by sense."""
    corpus = Corpus(inputs, Reader(input_format, field, encoding))
    formats = ["tsv"] * bool(sample) + list(get_args(Format))
    read = [*corpus.files, *(lexicons or []), dictionary]
    destination = Destination(output, format, formats, read, force)
    if sample and destination.format in {"table", "html"}:
        raise CiyiError("A sample is a table to label. Write it as xlsx, csv or tsv.")
    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    with progress_bars() as progress:
        found = collect(
            model, options.typed_text(word), corpus.chunks(progress), partial(_group, by)
        )

    if destination.format == "table":
        destination.write(_described(found, lines))
    elif destination.format == "html":
        destination.write([page(found).encode(errors="replace")])
    else:
        rows = found.sample_rows(sample, seed) if sample else found.use_rows()
        destination.write([table_bytes(([*map(cell_text, r)] for r in rows), destination.format)])
        if sample:
            names = ", ".join(sense.sense for sense in found.senses)
            note(f"Fill in the sense of {counted(len(rows) - 1, 'row')} with one of: {names}")
        else:
            note(_tallies(found))


def _group(by: str | None, item: Item) -> str:
    if by is None:
        return ""
    if item.fields and by in item.fields:
        return cell_text(item.fields[by])
    if by in {"folder", "file"}:
        return str(Path(item.file).parent) if by == "folder" else item.file
    raise CiyiError(
        f"{item.file}, line {item.line}: no field is named {by}. "
        "Give --by folder, file, or a field that every record has."
    )


def _tallies(found: Concordance) -> str:
    rows = [
        (t.group, t.sense, t.uses, percent(t.share), f"{t.per_million:,.1f}")
        for t in found.tallies()
    ]
    heading = f"{counted(len(found.uses), 'use')} in {found.characters.total():,} characters\n\n"
    return heading + aligned([("", "sense", "uses", "share", "per million"), *rows])


def _described(found: Concordance, most: int) -> Iterator[str]:
    yield _tallies(found)
    for kind, uses in found.by_kind().items() if most else ():
        yield "\n" + aligned([(kind, counted(len(uses), "use"), found.gloss(kind))])
        rows = []
        for use in uses[:most]:
            left, right = map(inert, use.sides(_CONTEXT_SHOWN))
            padding = " " * (2 * _CONTEXT_SHOWN - width(left))
            place = f"{Path(use.file).name}:{use.line}"
            rows.append((f"{padding}{left}【{use.word}】{right}", f"{use.confidence:.2f}", place))
        yield aligned(rows)
