"""Whole commands' time and memory."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

CIYI = (sys.executable, "-m", "ciyi")


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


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


def in_turns(commands: Sequence[Sequence[object]], rounds: int) -> list[Cost]:
    """Each command's median. They take turns, so that a busy spell slows them alike."""
    costs = [[cost(*command) for command in commands] for _ in range(rounds)]
    return [median_high(own) for own in zip(*costs, strict=True)]
