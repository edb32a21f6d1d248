"""The paper's command-line options. Each is None unless given: the method has the defaults."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

KernelHeight = Annotated[int | None, typer.Option(metavar="H", help="cnn: a kernel's rows, h.")]
Kernels = Annotated[int | None, typer.Option(metavar="T", help="cnn: the number of kernels, t.")]
Iterations = Annotated[
    int | None, typer.Option(metavar="K", help="cnn, dbn: passes over the examples, k.")
]
LearningRate = Annotated[
    float | None, typer.Option(metavar="ALPHA", help="cnn, dbn: the learning rate.")
]
Penalty = Annotated[
    float | None, typer.Option(metavar="LAMBDA", help="cnn, dbn: the penalty on output weights.")
]
Optimiser = Annotated[
    Literal["gd", "adam"] | None,
    typer.Option(help="cnn: the paper's gradient descent (the default), or Adam."),
]
Inputs = Annotated[
    Literal["bits", "one-hot"] | None,
    typer.Option(help="cnn: the paper's frequency bits (the default), or one-hot features."),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="cnn, dbn: the random seed.")]
Frequencies = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="The paper's methods: count features in this word/pos[/class] corpus."
    ),
]
Cilin = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="The paper's methods: your own copy of Tongyici Cilin."),
]


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
