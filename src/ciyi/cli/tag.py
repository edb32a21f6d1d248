"""`ciyi tag`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from ciyi.cli import corpus_options, options
from ciyi.cli.output import Destination
from ciyi.cli.terminal import note, progress_bars
from ciyi.corpus.items import Item, Selection
from ciyi.corpus.job import Job, ModelSource, Runner, run_in_turn, run_overlapped
from ciyi.corpus.reading import Reader, text_lines
from ciyi.corpus.rendering import Layout, with_one_header
from ciyi.errors import CiyiError
from ciyi.formats.workbook import workbook_bytes

Format = Literal["table", "jsonl", "tsv", "csv", "xlsx", "conllu"]


def tag(
    text: Annotated[
        str | None, typer.Argument(help="The text. Without it, -i or standard input is read.")
    ] = None,
    inputs: corpus_options.Inputs = None,
    field: corpus_options.Field = None,
    input_format: corpus_options.Form = None,
    words: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST|FILE", help="Only these: 苹果,小米 or a file with one a line."),
    ] = None,
    all_words: Annotated[
        bool, typer.Option("--all", help="List every word, even those that the model lacks.")
    ] = False,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Leave out tags less sure than this.")
    ] = 0.0,
    format: Annotated[Format | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Share the work over a Dask cluster.")
    ] = None,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Give the sense of each ambiguous word in raw text.

    With -i and -o, an interrupted run goes on where it stopped.
    """
    lines = _typed_lines(text, inputs)
    corpus = corpus_options.Corpus(inputs, Reader(input_format, field, encoding))
    read = [
        *corpus.files,
        *(lexicons or []),
        *map(Path, filter(corpus_options.is_file, words or [])),
    ]
    formats = [*_format_that_keeps_all(corpus), *get_args(Format)]
    destination = Destination(output, format, formats, read)
    source = ModelSource.of(model_folder, lexicons or [], encoder, encoding)
    model = source.load()
    wanted = corpus_options.wanted_words(words, model, all_words) if words else None
    layout = Layout(destination.format, corpus.is_several, with_line=not lines or len(lines) > 1)
    job = Job(source, Selection(wanted, all_words, min_confidence), layout)

    with progress_bars(wanted=not destination.is_terminal) as progress:

        def chunks() -> Iterator[list[Item]]:
            read = (
                corpus.reader.stream_chunks("the text", [lines])
                if lines
                else corpus.chunks(progress)
            )
            read = with_one_header(read) if layout.format in {"tsv", "csv", "xlsx"} else read
            yield next(read, [])  # even an empty table has a header
            yield from read

        if layout.format == "xlsx":
            parts = (layout.rows(job.tagged(c), is_first=n == 0) for n, c in enumerate(chunks()))
            destination.write([workbook_bytes(row for rows in parts for row in rows)])
        elif destination.path and destination.is_file and corpus.is_repeatable:
            from ciyi.corpus.resuming import write_resumably

            write_resumably(destination.path, job, chunks, _runner(scheduler, corpus), note)
        else:
            blocks = _runner(scheduler, corpus)(job, enumerate(chunks()))
            destination.write(map(bytes.decode, blocks) if layout.format == "table" else blocks)


def _typed_lines(text: str | None, inputs: list[str] | None) -> list[str]:
    if text is None or text == "-":
        return []
    if inputs:
        raise CiyiError("Both a text and -i are given. Give one, and put quotes around a glob.")
    corpus_options.refuse_path(options.typed_text(text))
    return text_lines(options.typed_text(text))


def _format_that_keeps_all(corpus: corpus_options.Corpus) -> list[str]:
    """The default for input that has other fields or columns to carry through."""
    kind = corpus.reader.format_of(next(iter(corpus.files), None))
    return ["conllu"] if kind == "conllu" else ["jsonl"] if kind in {"jsonl", "csv", "tsv"} else []


def _runner(scheduler: str | None, corpus: corpus_options.Corpus) -> Runner:
    if scheduler is None:
        return run_overlapped if corpus.is_repeatable else run_in_turn
    from ciyi.corpus.cluster import cluster_runner

    return cluster_runner(scheduler)
