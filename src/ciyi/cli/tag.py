"""`ciyi tag`"""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Annotated, Any, Literal, cast, get_args

import typer

from ciyi.cli import options
from ciyi.cli.output import Destination
from ciyi.cli.terminal import aligned, note, progress_bars, some_of
from ciyi.errors import CiyiError
from ciyi.formats.decoding import file_lines, read_text, stream_lines
from ciyi.formats.rows import cell_text
from ciyi.formats.sources import existing_file
from ciyi.formats.writers import TAG_COLUMNS, json_bytes, table_blocks, tag_record
from ciyi.model import Model

Format = Literal["table", "jsonl", "tsv", "csv", "xlsx"]
_Records = list[dict[str, Any]]

_WORD_SEPARATORS = re.compile(r"\s*[,，、;；\t\r\n]\s*")


def tag(
    text: Annotated[
        str | None, typer.Argument(help="The text. Without it, -i or standard input is read.")
    ] = None,
    source: Annotated[
        Path | None, typer.Option("--input", "-i", metavar="FILE", help="A text file to tag.")
    ] = None,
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
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    encoding: options.Encoding = None,
) -> None:
    """Give the sense of each ambiguous word in raw text."""
    inputs = [source, *(lexicons or []), *map(Path, words or [])]
    destination = Destination(output, format, get_args(Format), inputs)
    batches = _line_batches(text, source, encoding)
    model = options.load_model(model_folder, lexicons, encoding)
    wanted = _wanted_words(words, model, all_words) if words else None

    def records() -> Iterator[_Records]:
        numbers, done = count(1), 0
        total = _line_count(source) if sys.stderr.isatty() else 0
        with progress_bars(wanted=not destination.is_terminal) as progress:
            for lines in batches:
                tagged = model.tag_many(
                    lines, words=wanted, all_words=all_words, min_confidence=min_confidence
                )
                yield [tag_record(next(numbers), *pair) for pair in zip(lines, tagged, strict=True)]
                done += len(lines)
                progress("Tagging lines", done, total)

    if destination.format == "jsonl":
        destination.write(b"".join(map(json_bytes, batch)) for batch in records())
    elif destination.format == "table":
        numbered = text is None or "\n" in text
        destination.write(aligned(_shown_rows(batch, numbered)) for batch in records())
    else:
        header = [("line", *TAG_COLUMNS)]
        destination.write(table_blocks(chain([header], map(_rows, records())), destination.format))


def _line_batches(
    text: str | None, source: Path | None, encoding: str | None
) -> Iterable[list[str]]:
    if text is not None and source is not None:
        raise CiyiError("Both a text and -i are given. Give one of them.")
    if text is not None and text != "-":
        if text.lower().endswith(".txt") and os.path.isfile(text):  # noqa: PTH113 - any length
            raise CiyiError(f"{text} is a file. To tag what it holds, give it as -i {text}")
        lines = options.typed_text(text).removesuffix("\n").split("\n")
        return [[line.removesuffix("\r") for line in lines]]
    if source is not None and source != Path("-"):
        return file_lines(existing_file(source), encoding)
    if sys.stdin.isatty():
        note("Type Chinese text, a line at a time. End with Ctrl-D (on Windows, Ctrl-Z and Enter).")
    stream = cast(io.BufferedIOBase, sys.stdin.buffer)
    return stream_lines(stream, encoding or "utf-8", "standard input")


def _line_count(source: Path | None) -> int:
    """For the progress bar; 0 where the input can't be read twice."""
    if source is None or not source.is_file():
        return 0
    with source.open("rb") as file:
        return sum(block.count(b"\n") for block in iter(lambda: file.read(1 << 20), b""))


def _wanted_words(arguments: list[str], model: Model, all_words: bool) -> list[str]:
    texts = [
        read_text(Path(given)) if os.path.isfile(given) else options.typed_text(given)  # noqa: PTH113
        for given in arguments
    ]
    listed = [word for text in texts for word in _WORD_SEPARATORS.split(text.strip()) if word]
    words = [part for word in listed for part in ([word] if model.senses(word) else word.split())]
    lacking = [word for word in words if len(model.senses(word)) < 2 and not all_words]
    if len(lacking) == len(words):
        raise CiyiError(
            f"--words names no file, and no word with two senses in the model: {some_of(words)}. "
            "Check it, or define the words with --lexicon."
        )
    if lacking:
        note(f"Not tagged, as the model has fewer than two senses for them: {some_of(lacking)}")
    return words


def _rows(records: _Records) -> Iterator[Sequence[str]]:
    for record in records:
        for word in record["words"]:
            yield [str(record["line"]), *map(cell_text, word.values())]


def _shown_rows(records: _Records, numbered: bool) -> Iterator[Sequence[str]]:
    for record in records:
        for word in record["words"]:
            place = f"{record['line']}:" * numbered + f"{word['start']}–{word['end']}"
            described = [word[column] or "" for column in ("sense", "pinyin", "gloss", "en")]
            confidence = "" if word["confidence"] is None else f"{word['confidence']:.2f}"
            yield [word["text"], place, *described, confidence]
