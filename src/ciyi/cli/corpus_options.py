"""The options that name a corpus and the words to look for in it."""

import os
import re
from pathlib import Path
from typing import Annotated, get_args

import typer

from ciyi.cli.options import typed_text
from ciyi.cli.terminal import note, some_of
from ciyi.corpus.reading import InputFormat
from ciyi.errors import CiyiError
from ciyi.formats.decoding import read_text
from ciyi.model import Model
from ciyi.text.search import split_words

Text = Annotated[
    str | None, typer.Argument(help="The text. Without it, -i or standard input is read.")
]
Inputs = Annotated[
    list[str] | None,
    typer.Option(
        "--input", "-i", metavar="PATH", help="A file, a folder or a quoted glob. Can be repeated."
    ),
]
Field = Annotated[
    str | None, typer.Option(metavar="NAME", help="The field of jsonl or csv that has the text.")
]
Form = Annotated[
    InputFormat | None,
    typer.Option(
        "--input-format",
        metavar="NAME",
        help=f"By default, told from the ending, and else raw: {', '.join(get_args(InputFormat))}.",
    ),
]
Inside = Annotated[
    bool, typer.Option("--inside", help="Also take the word inside longer words, as 炒 in 炒股.")
]

# With no space, sentence punctuation or address: a folder's slash, a file's ending, or a glob.
_LIKE_A_PATH = re.compile(
    r"(?!.*(?:[\s，。！？；]|://|www\.))"
    r"(?:.+[/\\]|.*\.(?:txt|text|md|[ct]sv|jsonl?|conllu|gz|xml|xlsx?|html?|docx?|epub|pdf|srt|vtt|ass)"
    r"|.*[/\\]\*+(?:\.\w+)?)",
    re.IGNORECASE | re.DOTALL,
)


def is_file(argument: str) -> bool:
    """Unlike Path.is_file, this takes a sentence of any length."""
    return os.path.isfile(argument)  # noqa: PTH113


def given_text(argument: str | None, inputs: list[str] | None) -> str | None:
    """The TEXT argument as it was typed; None where standard input or files are to be read."""
    text = None if argument is None or argument == "-" else typed_text(argument)
    if text and not inputs:
        refuse_path(text)
    return text


def refuse_path(text: str) -> None:
    """A path that is given in the text's place would be tagged as text, and give nothing."""
    if os.path.exists(text) or _LIKE_A_PATH.fullmatch(text):  # noqa: PTH110
        raise CiyiError(
            f'{text} looks like a path. To read it, give it as -i "{text}". '
            "To take it as text, send it to standard input."
        )


def wanted_words(arguments: list[str], model: Model, all_words: bool) -> tuple[str, ...]:
    """The words of `--words`, each argument being a list or a file."""
    texts = [read_text(Path(given)) if is_file(given) else typed_text(given) for given in arguments]
    listed = [word for text in texts for word in split_words(text)]
    words = [part for word in listed for part in ([word] if model.senses(word) else word.split())]
    lacking = [word for word in words if not model.senses(word) and not all_words]
    if len(lacking) == len(words):
        raise CiyiError(
            f"--words names no file, and no word that the model has senses for: {some_of(words)}. "
            "Check it, or define the words with --lexicon."
        )
    if lacking:
        note(f"Not tagged, as the model has no senses for them: {some_of(lacking)}")
    return tuple(words)
