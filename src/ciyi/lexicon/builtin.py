"""The text that ships: the lexicon's senses and our word lists, stored once for both encoders."""

import json
import mmap
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path

from ciyi.lexicon.layers import splits_of
from ciyi.lexicon.polyphones import Polyphones
from ciyi.records import Sense
from ciyi.text.search import WordIndex

FOLDER = Path(__file__).parents[1] / "builtin"

_INDEX, _SENSES, _RANKS = "index.json", "senses.jsonl", "ranks.txt"


class BuiltInText:
    """Only a short index is read at the start. A word's senses are read when it is met."""

    def __init__(self, folder: Path) -> None:
        index = json.loads((folder / _INDEX).read_bytes())
        self.folder = folder
        self.words: list[str] = index["words"].split()
        self.sense_counts: list[int] = index["sense_counts"]
        self.phrases: list[str] = index["phrases"].split()  # dictionary entries that aren't words
        self.splits = frozenset[str](index["splits"].split())
        self.polyphones = Polyphones(index["usual_readings"])
        self.position_of = {word: position for position, word in enumerate(self.words)}
        self._offsets = list(accumulate(index["sizes"], initial=0))
        with (folder / _SENSES).open("rb") as file:
            self._senses = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def __reduce__(self) -> tuple[object, tuple[Path]]:
        return built_in_text, (self.folder,)

    def senses(self, key: str) -> tuple[Sense, ...]:
        if (position := self.position_of.get(key)) is None:
            return ()
        rows = json.loads(self._senses[self._offsets[position] : self._offsets[position + 1]])
        return tuple(Sense(*(tuple(x) if isinstance(x, list) else x for x in row)) for row in rows)  # type: ignore[arg-type]

    @cached_property
    def index(self) -> WordIndex:
        """Of the words, and after them the phrases."""
        return WordIndex.of(self.words + self.phrases)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """From 1 for the commonest word."""
        words = (self.folder / _RANKS).read_text(encoding="utf-8").split()
        return {word: rank for rank, word in enumerate(words, 1)}


@cache
def built_in_text(folder: Path = FOLDER) -> BuiltInText:
    return BuiltInText(folder)


def write_built_in_text(
    folder: Path,
    senses: Mapping[str, Sequence[Sense]],
    phrases: Sequence[str],
    usual_readings: Mapping[str, str],
    ranked_words: Sequence[str],
) -> None:
    lines = [_json([astuple(sense) for sense in word]) for word in senses.values()]
    index = {
        "words": " ".join(senses),
        "sense_counts": [len(word) for word in senses.values()],
        "sizes": [len(line) for line in lines],
        "phrases": " ".join(sorted(set(phrases) - senses.keys())),
        "splits": " ".join(sorted(set[str]().union(*map(splits_of, senses.values())))),
        "usual_readings": dict(usual_readings),
    }
    (folder / _SENSES).write_bytes(b"".join(lines))
    (folder / _INDEX).write_bytes(_json(index))
    (folder / _RANKS).write_bytes("\n".join(ranked_words).encode())


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
