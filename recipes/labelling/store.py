"""Read and append the files under labels/, whose README gives their formats."""

import csv
from collections.abc import Hashable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from recipes.sources import Sentence

LABELS = Path(__file__).parents[2] / "labels"

NOT_THE_WORD = "-"
IN_A_NAME = "@"
MISSING_SENSE = "?"
FREE_WORD = "+"  # whose sense wasn't labelled

_NAMES_NOT_LABELLED = "?"
_USE_COLUMNS = ("ranges", "word", "label", "draw")
_CUT_COLUMNS = ("start", "lengths", "names", "splits", "readings")

Ranges = tuple[tuple[int, int], ...]


def parse_ranges(cell: str) -> Ranges:
    pairs = (part.split("-") for part in cell.split(","))
    return tuple((int(start), int(end)) for start, end in pairs)


def format_ranges(ranges: Ranges) -> str:
    return ",".join(f"{start}-{end}" for start, end in ranges)


class Use(NamedTuple):
    sentence: Sentence
    ranges: Ranges
    word: str
    label: str  # a sense's slug, or one of the four signs above; empty until it is labelled
    draw: str  # how it was chosen; in the benchmark, its band of rank
    weight: float = 1.0  # undoes the benchmark's uneven draw

    @property
    def is_free(self) -> bool:
        return self.label not in (NOT_THE_WORD, IN_A_NAME)

    @property
    def key(self) -> Hashable:
        return self.sentence.id, self.ranges, self.word

    def row(self) -> dict[str, str]:
        cells = {"word": self.word, "label": self.label, "draw": self.draw}
        return {"ranges": format_ranges(self.ranges), **cells, "weight": f"{self.weight:.4g}"}

    @classmethod
    def of_row(cls, sentence: Sentence, row: dict[str, str]) -> "Use":
        ranges, weight = parse_ranges(row["ranges"]), float(row.get("weight", 1))
        return cls(sentence, ranges, row["word"], row.get("label", ""), row["draw"], weight)


class Name(NamedTuple):
    start: int
    end: int
    kind: str  # person, place, organisation or other


class Cut(NamedTuple):
    """The words of a sentence, or of a stretch of it. Offsets count from the sentence's start."""

    sentence: Sentence
    start: int
    lengths: tuple[int, ...]  # a space or a punctuation mark is a piece too
    names: tuple[Name, ...] | None = None  # None where names and split words weren't labelled
    splits: tuple[Ranges, ...] = ()
    readings: tuple[tuple[int, str], ...] = ()

    @property
    def key(self) -> Hashable:
        return self.sentence.id, self.start

    def row(self) -> dict[str, str]:
        names = " ".join(f"{start}-{end}:{kind}" for start, end, kind in self.names or ())
        return {
            "start": str(self.start),
            "lengths": " ".join(map(str, self.lengths)),
            "names": _NAMES_NOT_LABELLED if self.names is None else names,
            "splits": " ".join(map(format_ranges, self.splits)),
            "readings": " ".join(f"{offset}:{syllable}" for offset, syllable in self.readings),
        }

    @classmethod
    def of_row(cls, sentence: Sentence, row: dict[str, str]) -> "Cut":
        names = None
        if row["names"] != _NAMES_NOT_LABELLED:
            names = tuple(Name(*parse_ranges(at)[0], kind) for at, kind in _pairs(row["names"]))
        return cls(
            sentence,
            int(row["start"]),
            tuple(map(int, row["lengths"].split())),
            names,
            tuple(map(parse_ranges, row["splits"].split())),
            tuple((int(offset), syllable) for offset, syllable in _pairs(row["readings"])),
        )


def _pairs(cell: str) -> list[list[str]]:
    return [pair.split(":") for pair in cell.split()]


class Reading(NamedTuple):
    sentence: Sentence
    offset: int
    syllable: str  # numbered: hang2, lv4, le5

    @property
    def key(self) -> Hashable:
        return self.sentence.id, self.offset

    def row(self) -> dict[str, str]:
        return {"offset": str(self.offset), "syllable": self.syllable}

    @classmethod
    def of_row(cls, sentence: Sentence, row: dict[str, str]) -> "Reading":
        return cls(sentence, int(row["offset"]), row["syllable"])


_Record = TypeVar("_Record", Use, Cut, Reading)


def excluded_ids(folder: Path = LABELS) -> set[str]:
    """Sentences that a public test set shares, which nothing may label or learn from."""
    listed = folder / "excluded.txt"
    return set(listed.read_text(encoding="utf-8").split()) if listed.exists() else set()


class Labels:
    """The labels of some sentences. Those of any other sentence are passed over.

    Each `add_` method skips what is there already, and returns the number that it added.
    """

    def __init__(self, sentences: Iterable[Sentence], folder: Path = LABELS) -> None:
        self.folder = folder
        excluded = excluded_ids(folder)
        self.sentences = {s.id: s for s in sentences if s.id not in excluded}

    def uses(self) -> list[Use]:
        """One label for each place. A label that says more replaces a bare `+`."""
        found = sorted(self._training(Use, "uses"), key=lambda use: use.label != FREE_WORD)
        return list({use.key: use for use in found}.values())

    def cuts(self) -> list[Cut]:
        return self._training(Cut, "cuts")

    def readings(self) -> list[Reading]:
        return self._training(Reading, "readings")

    def benchmark(self) -> list[Use]:
        return list(self.read(Use, self.folder.glob("benchmark.tsv")))

    def second_opinions(self) -> list[Use]:
        return list(self.read(Use, self.folder.glob("second-opinions.tsv")))

    def add_uses(self, batch: str, uses: Sequence[Use]) -> int:
        bare = {use.key for use in uses if use.label == FREE_WORD}
        known = [use for use in self.uses() if use.label != FREE_WORD or use.key in bare]
        return self._append(f"uses/{batch}.tsv", _USE_COLUMNS, uses, known)

    def add_cuts(self, batch: str, cuts: Sequence[Cut]) -> int:
        return self._append(f"cuts/{batch}.tsv", _CUT_COLUMNS, cuts, self.cuts())

    def add_readings(self, batch: str, readings: Sequence[Reading]) -> int:
        columns = ("offset", "syllable")
        return self._append(f"readings/{batch}.tsv", columns, readings, self.readings())

    def add_benchmark(self, uses: Sequence[Use]) -> int:
        columns = (*_USE_COLUMNS, "weight")
        return self._append("benchmark.tsv", columns, uses, self.benchmark(), held_out=True)

    def add_second_opinions(self, uses: Sequence[Use]) -> int:
        return self._append("second-opinions.tsv", _USE_COLUMNS, uses, self.second_opinions())

    def read(self, record: type[_Record], paths: Iterable[Path]) -> Iterator[_Record]:
        for path in sorted(paths):
            with path.open(encoding="utf-8", newline="") as file:
                for row in csv.DictReader(file, delimiter="\t"):
                    if sentence := self.sentences.get(row["sentence"]):
                        yield record.of_row(sentence, row)

    def _training(self, record: type[_Record], kind: str) -> list[_Record]:
        found = self.read(record, self.folder.glob(f"{kind}/*.tsv"))
        return [one for one in found if not one.sentence.held_out]

    def _append(
        self,
        name: str,
        columns: Sequence[str],
        records: Sequence[_Record],
        known: Sequence[_Record],
        held_out: bool = False,
    ) -> int:
        taken = {record.key for record in known}
        rows = [
            {"sentence": record.sentence.id, **record.row()}
            for record in {r.key: r for r in records if r.key not in taken}.values()
            if record.sentence.id in self.sentences and record.sentence.held_out == held_out
        ]
        if rows:
            path, header = self.folder / name, ["sentence", *columns]
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", newline="") as file:
                writer = csv.writer(file, delimiter="\t", lineterminator="\n")
                if not file.tell():
                    writer.writerow(header)
                writer.writerows([row[column] for column in header] for row in rows)
        return len(rows)
