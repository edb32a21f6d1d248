"""Whole commands' time and memory, and the sentences to run them on."""

import os
import random
import subprocess
import sys
import time
from itertools import cycle, islice
from typing import NamedTuple

from benchmarks import public_text

CIYI = (sys.executable, "-m", "ciyi")


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*command: object) -> Cost:
    began = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(list(map(str, command)), **quiet) as process:
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(errors.decode())
    return Cost(
        time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    )


def sentences(count: int, held_out: bool = True) -> list[str]:
    """Distinct random lines of the public text; by default, lines that nothing was trained on."""
    lines = sorted({line for source in public_text.SOURCES for line in public_text.lines(source)})
    random.Random(0).shuffle(lines)
    return [*islice(filter(public_text.is_held_out, lines) if held_out else cycle(lines), count)]
