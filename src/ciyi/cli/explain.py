"""`ciyi explain`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from ciyi import api
from ciyi.cli import options
from ciyi.errors import CiyiError
from ciyi.formats.aligned import aligned
from ciyi.formats.writers import json_bytes
from ciyi.methods import PAPER_METHOD_NAMES
from ciyi.model import Model
from ciyi.output import Destination
from ciyi.records import Instance
from ciyi.text.line import mentions_of
from ciyi.text.targets import locate

Format = Literal["table", "json"]

_POOLED_PER_LINE = 16
_MEND = f"Make one with `ciyi train --method {'|'.join(PAPER_METHOD_NAMES)}`, and give it --model."


def explain(
    text: Annotated[str, typer.Argument(help="A sentence, with its target marked by 【】.")],
    model_folder: Annotated[
        Path | None,
        typer.Option("--model", "-m", metavar="DIR", help="A model of one of the paper's methods."),
    ] = None,
    word: Annotated[str, typer.Option(help="The target, where the text has no mark.")] = "",
    format: Annotated[Format | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Show a word's way through one of the paper's models."""
    destination = Destination(output, format, get_args(Format), [], force)
    instance = locate(options.typed_text(text), options.typed_text(word)).instance()
    if model_folder is None:
        raise CiyiError(f"explain needs a model of one of the paper's methods. {_MEND}")
    record = _explanation(api.load(model_folder), instance)
    is_json = destination.format == "json"
    destination.write([json_bytes(record)] if is_json else _described(record))


def _explanation(model: Model, instance: Instance) -> dict[str, Any]:
    from ciyi.paper.explanation import steps
    from ciyi.paper.method import PaperMethod

    if not isinstance(model.method, PaperMethod):
        raise CiyiError(f"This model is {model.method.name}, not one of the paper's. {_MEND}")
    (word,), (mention,) = model.answer([instance]), mentions_of([instance])
    if not word.ranking:
        raise CiyiError(f"The model doesn't know {word.text}. Mark a word that it was trained on.")
    return {
        "word": word.word,
        "method": model.method.name,
        **steps(model.method, model.entries[mention.key].head, mention),
        "sharpness": model.entries[mention.key].sharpness,
        "ranking": [{"sense": one.sense, "probability": chance} for one, chance in word.ranking],
    }


def _described(record: dict[str, Any]) -> Iterator[str]:
    rows = [["feature", "value", "frequency", "row of V" if record["matrix"] else ""]]
    for index, feature in enumerate(record["features"]):
        digits = "".join(map(str, record["matrix"][index])) if record["matrix"] else ""
        rows.append([feature["name"], feature["value"] or "NULL", feature["frequency"], digits])
    yield aligned(rows)
    if record["method"] == "bayes":
        yield "\nbayes reads only the forms WL1 and WR1.\n"
    if pooled := [f"{value:.2f}" for value in record["pooled"]]:
        yield f"\nD, the maximum of each of the {len(pooled)} kernels:\n"
        starts = range(0, len(pooled), _POOLED_PER_LINE)
        yield aligned(pooled[start : start + _POOLED_PER_LINE] for start in starts)
    ranking = [(choice["sense"], f"{choice['probability']:.3f}") for choice in record["ranking"]]
    yield "\n" + aligned([(f"sense of {record['word']}", "probability"), *ranking])
