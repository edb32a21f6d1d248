"""`ciyi train`"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ciyi import api, storage
from ciyi.cli import options
from ciyi.cli.terminal import counted, note, percent, progress_bars, some_of
from ciyi.formats.aligned import aligned
from ciyi.methods import METHOD_NAMES
from ciyi.output import show
from ciyi.paper import command_options as paper_options
from ciyi.training.report import ENOUGH_EXAMPLES, Report, WordReport

_MOST_SUSPECTS_SHOWN = 20


def train(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help="Lexicons and labelled sentences.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="The model's folder.")
    ],
    method: Annotated[str, typer.Option(metavar="|".join(METHOD_NAMES))] = "contextual",
    encoder: options.Encoder = None,
    key: options.Key = None,
    encoding: options.Encoding = None,
    frequencies: paper_options.Frequencies = None,
    cilin: paper_options.Cilin = None,
    kernel_height: paper_options.KernelHeight = None,
    kernels: paper_options.Kernels = None,
    iterations: paper_options.Iterations = None,
    learning_rate: paper_options.LearningRate = None,
    penalty: paper_options.Penalty = None,
    optimiser: paper_options.Optimiser = None,
    inputs: paper_options.Inputs = None,
    seed: paper_options.Seed = None,
) -> None:
    """Make a model from lexicons and labelled sentences."""
    storage.check_replaceable(output)
    given = paper_options.given(
        encoder=encoder,
        frequencies=frequencies,
        cilin=cilin,
        kernel_height=kernel_height,
        kernels=kernels,
        iterations=iterations,
        learning_rate=learning_rate,
        penalty=penalty,
        optimiser=optimiser,
        inputs=inputs,
        seed=seed,
    )
    with progress_bars() as progress:
        model = api.train(
            *files, method=method, key=key, encoding=encoding, progress=progress, **given
        )
    model.save(output)
    show(_described(model.report))
    note(f"Saved {counted(len(model.entries), 'word')} to {output}")


def _described(report: Report) -> Iterator[str]:
    if report.words:
        header = ("word", "senses", "examples", "accuracy", "needs examples (has)")
        yield aligned([header, *map(_word_row, report.words)]) + "\n"
    if report.accuracy is not None:
        examples = counted(report.validated, "example")
        yield f"Cross-validated accuracy: {percent(report.accuracy)} on {examples}.\n"
    elif report.words:
        yield (
            "Nothing to validate: no sense has two examples, so the accuracy is unknown. "
            f"{ENOUGH_EXAMPLES} examples a sense measure it, and raise it.\n"
        )
    if words := report.single_sense_words:
        yield aligned([[f"Only one sense, so `tag` lists them only with --all: {some_of(words)}"]])
    if report.unlabelled:
        yield f"Left out {counted(report.unlabelled, 'row')} with no sense.\n"
    if report.suspects:
        yield f"\nPerhaps mislabelled: {counted(len(report.suspects), 'sentence')}, surest first.\n"
        surest = sorted(report.suspects, key=lambda suspect: -suspect.probability)
        yield aligned(
            (
                one.place,
                f"is {'/'.join(one.senses)}, reads as {likelier}",
                f"{one.text[: one.start][-15:]}【{one.word}】{one.text[one.end :][:15]}",
            )
            for one, likelier, _ in surest[:_MOST_SUSPECTS_SHOWN]
        )


def _word_row(word: WordReport) -> tuple[object, ...]:
    accuracy = percent(word.right / word.validated) if word.validated else "-"
    thin = [f"{name} ({n})" for name, n in word.examples.items() if n < ENOUGH_EXAMPLES]
    return word.word, len(word.examples), sum(word.examples.values()), accuracy, ", ".join(thin)
