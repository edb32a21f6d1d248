"""Pack the lexicon's text and our word lists, which both encoders share."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pypinyin import Style, lazy_pinyin

from ciyi.lexicon.builtin import write_built_in_text
from ciyi.lexicon.dictionary import default_dictionary
from ciyi.text.folding import fold
from ciyi.text.line import Mention
from ciyi.text.pinyin import spelled, syllables_of
from recipes.fitting.data import Data, Inputs, load_data
from recipes.sources.cedict import entries

_LONGEST_POLYPHONIC_WORD = 3


def pack_text(output: Path, inputs: Inputs) -> None:
    data = load_data(inputs)
    phrases, ranks = (
        (inputs.lexicon / name).read_text(encoding="utf-8").split()
        for name in ("phrases.txt", "ranks.txt")
    )
    readings = _usual_readings(data, inputs.lexicon / "readings.txt")
    write_built_in_text(output, data.senses, [*map(fold, phrases)], readings, ranks)


@cache
def readings_of(key: str) -> list[str]:
    """The dictionary's, if it has several."""
    readings = list(dict.fromkeys(entry.pinyin for entry in default_dictionary().entries(key)))
    return readings if len(readings) > 1 else []


def labelled_readings(data: Data) -> Iterator[tuple[Mention, str]]:
    """Each real use of a character or a word with several readings, and its reading there."""
    by_text: dict[str, dict[int, str]] = {}
    for cut in data.labels.cuts():
        by_text.setdefault(cut.sentence.text, {}).update(cut.readings)
    for sentence, offset, syllable in data.labels.readings():
        by_text.setdefault(sentence.text, {})[offset] = syllable
    for text, syllables in by_text.items():
        for start in syllables:
            for end in range(start + 1, start + _LONGEST_POLYPHONIC_WORD + 1):
                if end - 1 not in syllables:
                    break
                mention = data.line(text).mention(((start, end),))
                reading = spelled(syllables[at] for at in range(start, end))
                if reading in readings_of(mention.key):
                    yield mention, reading


def _usual_readings(data: Data, written: Path) -> dict[str, str]:
    """By our table; else by the labels, the lexicon's first sense, or pypinyin."""
    counts = Counter((mention.key, reading) for mention, reading in labelled_readings(data))
    usual = {}
    for key in sorted({*map(fold, entries())}):
        if readings := readings_of(key):
            ours = [spelled(syllables_of(sense.pinyin)) for sense in data.senses.get(key, ())][:1]
            theirs = spelled(syllables_of(" ".join(lazy_pinyin(key, Style.TONE))))
            usual[key] = max(readings, key=lambda r: (counts[key, r], r in ours, r == theirs))
    return usual | {key: spelled(syllables_of(reading)) for key, reading in _written(written)}


def _written(path: Path) -> Iterator[tuple[str, str]]:
    """docs/lexicon.md has the file's format."""
    for line in path.read_text(encoding="utf-8").splitlines():
        opening, *groups = line.split("|")
        key, *fields = opening.split()
        yield key, " ".join(field for field in fields if "=" not in field)
        for kind, reading in (field.split("=") for field in fields if "=" in field):
            yield f"{key}/{kind}", reading
        for reading, *strings in map(str.split, groups):
            yield from ((f"{string}/{string.index(key)}", reading) for string in strings)
