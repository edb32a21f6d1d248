"""The steps of distilling, in order."""

from bisect import bisect_left
from itertools import accumulate
from pathlib import Path

from recipes.distil.embeddings import start_embeddings
from recipes.distil.export import export_student
from recipes.distil.pieces import choose_pieces
from recipes.distil.shards import read_windows
from recipes.distil.student import WIDTH
from recipes.distil.teacher import teach
from recipes.distil.train import train_student
from recipes.steps import Work


def distilled_encoder(work: Work, snapshot: Path, base: Path, tokens: int) -> Path:
    """It depends on nothing but the snapshot, the budget of `tokens` and the code."""
    # The teacher reads no more than the budget can use, and any budget of a pass or more shares it.
    sizes = list(accumulate(map(len, read_windows(snapshot))))
    windows = min(bisect_left(sizes, tokens) + 1, len(sizes))
    pieces = work.run(choose_pieces, snapshot)
    taught = work.run(teach, snapshot, base, pieces, windows, WIDTH)
    trained = work.run(train_student, work.run(start_embeddings, pieces, taught), taught, tokens)
    return work.run(export_student, snapshot, pieces, trained)
