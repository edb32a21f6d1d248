"""Check a sheet's answers, and add the good ones to the labels."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from recipes.labelling.retyped import align
from recipes.labelling.sheets import KEY, LETTERS, in_context
from recipes.labelling.store import IN_A_NAME, MISSING_SENSE, NOT_THE_WORD, Labels, Reading, Use

_NUMBERED_LINE = re.compile(r"^\s*(\d+)[.、:]?\s+(.*)", re.MULTILINE)
_WORD_LINE = re.compile(r"^[# ]*([^\s:：]+)[:：]?[ \t]+(.*)", re.MULTILINE)
_ANSWER = re.compile(r"(?<!\S)(\d+):?([a-zA-Z@?？-])(?: ?[(（]([^)）]*)[)）])?(?!\S)")


class Filed(NamedTuple):
    asked: int
    good: int  # the rest were left out, malformed or contradictory
    added: int
    missing: list[str]  # the senses and readings that the labeller found missing


def file_sheet(sheet: Path, labels: Labels) -> Filed:
    key = json.loads((sheet / KEY).read_text(encoding="utf-8"))
    answers = "\n".join(path.read_text("utf-8-sig") for path in sorted(sheet.glob("answer*.txt")))
    if key["kind"] == "cuts":
        aligned = (
            align(sentence, line)
            for number, line in _NUMBERED_LINE.findall(answers)
            if (sentence := labels.sentences.get(key["sentences"].get(number)))
        )
        cuts = list({cut.key: cut for cut in aligned if cut}.values())
        return Filed(len(key["sentences"]), len(cuts), labels.add_cuts(key["batch"], cuts), [])

    noted = list(_labelled_uses(key, answers, labels))
    uses = [use for use, _ in noted]
    if key["kind"] == "readings":
        readings = [one for use in uses for one in _readings(use, key["choices"][use.word])]
        added = labels.add_readings(key["batch"], readings)
    elif key["kind"] == "benchmark":
        added = labels.add_benchmark(uses)
    elif key["kind"] == "second-opinions":
        added = labels.add_second_opinions(uses)
    else:
        added = labels.add_uses(key["batch"], uses)
    missing = [
        f"{u.word}\t{note}\t{in_context(u)}" for u, note in noted if u.label == MISSING_SENSE
    ]
    return Filed(len(key["uses"]), len(uses), added, missing)


def _labelled_uses(key: dict[str, Any], answers: str, labels: Labels) -> Iterator[tuple[Use, str]]:
    given: dict[tuple[str, int], dict[str, str]] = {}
    for word, line in _WORD_LINE.findall(answers):
        for number, sign, note in _ANSWER.findall(line):
            given.setdefault((word, int(number)), {})[sign.replace("？", "?")] = note
    for row in key["uses"]:
        meaning = dict(zip(LETTERS, key["choices"][row["word"]], strict=False))
        meaning |= {sign: sign for sign in (NOT_THE_WORD, IN_A_NAME, MISSING_SENSE)}
        signs = given.get((row["word"], row["number"]), {})
        sentence = labels.sentences.get(row["sentence"])
        for sign, note in signs.items():
            if sentence and len(signs) == 1 and sign in meaning:
                yield Use.of_row(sentence, row | {"label": meaning[sign]}), note


def _readings(use: Use, choices: list[str]) -> Iterator[Reading]:
    """The syllables in which the chosen reading differs from another."""
    for number, syllable in enumerate(use.label.split() if use.label in choices else ()):
        if any(choice.split()[number] != syllable for choice in choices):
            yield Reading(use.sentence, use.ranges[0][0] + number, syllable)
