"""`ciyi reproduce`"""

from pathlib import Path
from typing import Annotated

import typer

from ciyi import ledger
from ciyi.cli import options
from ciyi.cli.terminal import note, progress_bars
from ciyi.errors import CiyiError, require_extra
from ciyi.files import beside
from ciyi.output import Destination, show
from ciyi.paper import command_options as paper_options


def reproduce(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The files of SemEval-2007 Task 5.")
    ],
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="DIR", help="For the tables, the plot and the keys."
        ),
    ] = Path("reproduction"),
    force: options.Force = False,
    seeds: Annotated[int, typer.Option(min=1, max=100, help="Runs of each network.")] = 5,
    contextual: Annotated[
        bool, typer.Option(help="Run the contextual method too, which needs the encoder.")
    ] = True,
    ablation: Annotated[bool, typer.Option(help="Run the CNN's ablation too.")] = True,
    frequencies: paper_options.Frequencies = None,
    cilin: paper_options.Cilin = None,
) -> None:
    """Rerun the experiments of Zhang, Zhao and Gao (2019)."""
    require_extra("paper", "matplotlib", "pypinyin", "scipy", "sklearn")
    from ciyi.paper.reproduction.experiments import run_experiments
    from ciyi.paper.reproduction.report import FILE_PATTERNS, REPORT, files_of

    _check_writable(output)
    for pattern in () if force else FILE_PATTERNS:
        for path in output.glob(pattern):
            ledger.refuse_if_edited(path)
    with progress_bars() as progress:
        results = run_experiments(
            folder,
            seeds=seeds,
            contextual=contextual,
            ablation=ablation,
            frequencies=frequencies,
            cilin=cilin,
            progress=progress,
        )
    files = files_of(results)
    for name, content in files.items():
        Destination(output / name, None, [Path(name).suffix[1:]], [], force).write([content])
    show([files[REPORT].decode()])
    note(f"Saved this report, the tables, the plot and the keys to {output}")


def _check_writable(output: Path) -> None:
    """Before minutes of work, not after."""
    if output.exists() and not output.is_dir():
        raise CiyiError(f"{output} is a file. Name a folder for the results.")
    with beside(output / "keys" if output.exists() else output):
        pass
