"""The command line of the benchmarks that count the built-in model's errors."""

import argparse
import csv
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import ciyi


@dataclass
class Tally:
    name: str
    counts_errors: bool = False  # so that a lower figure is better
    lists_errors: bool = True
    total: int = 0
    errors: list[str] = field(default_factory=list)

    def add(self, is_right: object, *description: object) -> None:
        self.total += 1
        if not is_right:
            self.errors.append("\t".join(map(str, description)))

    def __str__(self) -> str:
        count = len(self.errors) if self.counts_errors else self.total - len(self.errors)
        return f"{self.name}: {count / max(self.total, 1):.1%} ({count:,} of {self.total:,})"


def in_context(text: str, start: int, end: int, reach: int = 12) -> str:
    return f"{text[:start][-reach:]}【{text[start:end]}】{text[end:][:reach]}"


def cut_around(words: Sequence[ciyi.Word], start: int, end: int) -> str:
    """Our words over a span, each with its sense or part of speech."""
    over = (word for word in words if word.start < end and start < word.end)
    return " ".join(f"{word.text}/{word.sense or word.pos or '-'}" for word in over)


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def main(description: str | None, *measures: Callable[[ciyi.Model], Iterable[Tally]]) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--encoder", default="base")
    parser.add_argument("--errors", action="store_true", help="list them, before the figures")
    arguments = parser.parse_args()
    model = ciyi.load(encoder=arguments.encoder)
    tallies = [tally for measure in measures for tally in measure(model)]
    for tally in tallies if arguments.errors else ():
        if tally.errors and tally.lists_errors:
            print(f"# {tally.name}", *tally.errors, "", sep="\n")
    print(*tallies, sep="\n")
