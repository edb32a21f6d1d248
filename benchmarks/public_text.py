"""The public raw text under $CIYI_DATA/text, and which of its lines are kept for measuring."""

import os
import sys
import zlib
from functools import cache
from pathlib import Path

from ciyi.text.folding import fold

SOURCES = ("cmrc2018", "cpp-wiki", "drcd", "kdconv", "tatoeba")


def data_folder() -> Path:
    if not (folder := os.environ.get("CIYI_DATA")):
        sys.exit("Set CIYI_DATA to the folder of public data; docs/benchmarks.md lists its files.")
    return Path(folder)


@cache
def lines(source: str) -> list[str]:
    text = (data_folder() / "text" / f"{source}.txt").read_text(encoding="utf-8")
    return text.removesuffix("\n").split("\n")


def is_held_out(line: str) -> bool:
    """One line in eight, which nothing is trained on. A sentence's two scripts fall together."""
    return zlib.crc32(fold(line).encode()) % 8 == 0
