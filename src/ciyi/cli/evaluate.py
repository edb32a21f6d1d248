"""`ciyi evaluate`"""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import typer

from ciyi.cli import options
from ciyi.cli.predict import note_unknown_words
from ciyi.cli.terminal import counted, percent, progress_bars
from ciyi.errors import CiyiError
from ciyi.evaluation import (
    Answers,
    Comparison,
    Evaluation,
    compare,
    evaluate_answers,
    evaluate_model,
)
from ciyi.formats.aligned import aligned
from ciyi.formats.answer_keys import read_key
from ciyi.formats.sources import existing_file, read_dataset
from ciyi.formats.writers import json_bytes
from ciyi.output import Destination
from ciyi.precision import SenseScore, Threshold
from ciyi.records import Instance

Format = Literal["table", "json"]

_MOST_CONFUSIONS_SHOWN = 15
_OF_EACH_ROW = ("answers", "rows", "outcomes")


def evaluate(
    file: Annotated[Path, typer.Argument(help="Labelled sentences, or Senseval XML.")],
    key: options.Key = None,
    as_tagged: Annotated[
        bool,
        typer.Option("--as-tagged", help="Score `tag` on the raw text: a dropped span is a miss."),
    ] = False,
    sense: Annotated[
        str | None, typer.Option(metavar="NAME", help="Give the thresholds for this sense alone.")
    ] = None,
    predictions: Annotated[
        Path | None,
        typer.Option(metavar="KEY", help="Score these answers, a Senseval key, and not a model's."),
    ] = None,
    against: Annotated[
        Path | None,
        typer.Option(metavar="KEY", help="Test the difference from another system's answers."),
    ] = None,
    format: Annotated[Format | None, typer.Option("--format", "-f")] = None,
    output: options.Output = None,
    force: options.Force = False,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Score a model, or another system's answers, on labelled sentences."""
    inputs = [file, key, predictions, against, *(lexicons or []), dictionary]
    destination = Destination(output, format, get_args(Format), inputs, force)
    if predictions and (model_folder or lexicons):
        raise CiyiError("--predictions takes a model's place. To compare the two, use --against.")
    if predictions and as_tagged:
        raise CiyiError("--as-tagged runs a model, whose place --predictions takes. Drop one.")
    instances = read_dataset([file], key, encoding).instances
    rival = _answers(against, instances, encoding) if against else None
    if predictions:
        result = evaluate_answers(instances, _answers(predictions, instances, encoding))
    else:
        model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
        with progress_bars() as progress:
            result = evaluate_model(model, instances, progress, as_tagged)
        pairs = zip(instances, result.answers, strict=True)
        unanswered = (instance.word for instance, answer in pairs if answer is None)
        note_unknown_words([word for word in unanswered if not model.senses(word)])
    comparison = None if rival is None else compare(result.rows, result.answers, rival)
    if destination.format == "json":
        destination.write([json_bytes(_record(result, comparison, sense), indent=1)])
    else:
        destination.write([*_sense_tables(result, sense), *_described(result, comparison)])


def _answers(path: Path, instances: Sequence[Instance], encoding: str | None) -> Answers:
    return [next(iter(found), None) for found in read_key(existing_file(path), instances, encoding)]


def _record(result: Evaluation, comparison: Comparison | None, sense: str | None) -> dict[str, Any]:
    names = [field.name for field in fields(result) if field.name not in _OF_EACH_ROW]
    record = {name: getattr(result, name) for name in names}
    record["most_frequent_sense"] = result.most_frequent_sense._asdict()
    record["words"] = [word._asdict() for word in result.words]
    record["confusions"] = [confusion._asdict() for confusion in result.confusions]
    record["senses"] = [score._asdict() for score in result.senses]
    record["thresholds"] = [threshold._asdict() for threshold in result.thresholds(sense)]
    return record | ({"against": comparison._asdict()} if comparison else {})


def _sense_tables(result: Evaluation, sense: str | None) -> Iterator[str]:
    def shown(row: SenseScore | Threshold) -> list[str]:
        return [
            "-" if part is None else percent(part) for part in (row.precision, row.recall, row.f1)
        ]

    measures = ("precision", "recall", "F1")
    senses = [(s.word, s.sense, s.instances, s.predicted, *shown(s)) for s in result.senses]
    yield aligned([("word", "sense", "instances", "predicted", *measures), *senses]) + "\n"
    if rows := [(f"{t.confidence:.2f}", t.kept, *shown(t)) for t in result.thresholds(sense)]:
        yield aligned([("min confidence", f"{sense or 'tags'} kept", *measures), *rows]) + "\n"


def _described(result: Evaluation, comparison: Comparison | None) -> Iterator[str]:
    words = [(w.word, w.instances, w.correct, percent(w.accuracy)) for w in result.words]
    yield aligned([("word", "instances", "correct", "accuracy"), *words]) + "\n"
    if confusions := result.confusions[:_MOST_CONFUSIONS_SHOWN]:
        rows = [(c.word, c.sense, c.predicted or "(no answer)", c.times) for c in confusions]
        yield aligned([("word", "sense", "taken for", "times"), *rows]) + "\n"
    baseline = result.most_frequent_sense
    scores = [
        ("micro", result.micro, result.micro_interval, baseline.micro),
        ("macro", result.macro, result.macro_interval, baseline.macro),
    ]
    summary = [
        (name, percent(score), "–".join(map(percent, interval)), percent(floor))
        for name, score, interval, floor in scores
    ]
    yield aligned([("", "accuracy", "95% interval", "most frequent sense"), *summary])
    yield f"\nCoverage: {percent(result.coverage)} of {result.instances:,} instances.\n"
    if result.unlabelled:
        yield f"Left out {counted(result.unlabelled, 'row')} with no sense.\n"
    if comparison:
        yield (
            f"Right where the other system is wrong: {comparison.only_first_right}. The reverse: "
            f"{comparison.only_second_right}. McNemar's exact p = {comparison.p_value:.3g}.\n"
        )
