"""The model-written checks of $CIYI_DATA/cases/words.tsv: python -m benchmarks.word_cases"""

import re
from collections.abc import Iterator

import ciyi
from benchmarks.inputs import data_folder
from benchmarks.scoring import Tally, cut_around, main, read_table
from ciyi.tagging.senses import is_brand, is_name
from ciyi.text.targets import locate


def word_cases(model: ciyi.Model) -> Iterator[Tally]:
    tally = Tally("Cases that hold")
    for row in read_table(data_folder() / "cases/words.tsv"):
        holds, found = checked(model, row["sentence"], row["check"], row["expected"])
        tally.add(holds, *row.values(), found)
    yield tally


def checked(model: ciyi.Model, marked: str, check: str, expected: str) -> tuple[bool, str]:
    """Whether the check holds of the marked span, and what was found there."""
    text, start, end, _ = locate(marked)
    if check == "reading":
        reading = " ".join(filter(None, model.pinyin(text)[start:end]))
        return reading == expected, reading
    words = model.tag(text, all_words=True)
    if not (word := next((w for w in words if w.start <= start < w.end), None)):
        return False, "no word"
    sense = word.ranking[0].sense if word.ranking else None
    is_a_name = word.pos == "PROPN" and (not sense or (is_name(sense) and not is_brand(sense)))
    holds = {
        "word": word.word == expected,
        "meaning": word.end == end and re.search(expected, word.en or "", re.IGNORECASE),
        "name": word.end >= end and is_a_name,
    }[check]
    return bool(holds), f"{cut_around(words, start, end)} {word.en or ''}"


if __name__ == "__main__":
    main(__doc__, word_cases)
