"""What the benchmarks read: public labelled data, and sentences that nothing was trained on."""

import argparse
import os
import random
import sys
from functools import cache
from itertools import cycle, islice
from pathlib import Path

from recipes.sources import load_sentences


def data_folder() -> Path:
    if not (folder := os.environ.get("CIYI_DATA")):
        sys.exit("Set CIYI_DATA to the folder of public data; docs/benchmarks.md lists its files.")
    return Path(folder)


def parser_with_sentences(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("sentences", type=Path, help="as python -m recipes.sources writes them")
    return parser


@cache
def held_out(path: Path) -> list[str]:
    """The held-out sentences of the recipe's file, in a fixed random order."""
    lines = [sentence.text for sentence in load_sentences(path) if sentence.held_out]
    if not lines:
        sys.exit(f"{path} has no held-out sentence. Extract it from all of the sources.")
    random.Random(0).shuffle(lines)
    return lines


def sentences(path: Path, count: int) -> list[str]:
    """So many held-out sentences. They are distinct until the file runs out."""
    return [*islice(cycle(held_out(path)), count)]


def written(path: Path, lines: list[str]) -> Path:
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
