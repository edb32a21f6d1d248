"""Whole commands' time and memory."""

import subprocess
import sys
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

CIYI = (sys.executable, "-m", "ciyi")

# A child's peak memory starts at its parent's, so a small process stands between.
_TIMER = """import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def cost(*command: object) -> Cost:
    timed = [sys.executable, "-S", "-c", _TIMER, *map(str, command)]
    done = subprocess.run(timed, capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode())
    seconds, peak = map(float, done.stdout.split())
    return Cost(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3))


def in_turns(commands: Sequence[Sequence[object]], rounds: int) -> list[Cost]:
    """Each command's median. They take turns, so that a busy spell slows them alike."""
    costs = [[cost(*command) for command in commands] for _ in range(rounds)]
    return [median_high(own) for own in zip(*costs, strict=True)]
