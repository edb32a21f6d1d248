"""Write sheets for labellers. A sheet is a folder of parts, with a key that labellers don't see."""

import json
import random
import string
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path

from ciyi.errors import CiyiError
from recipes.labelling.store import Use
from recipes.sources import Sentence
from recipes.sources.script import simplified

KEY = ".key.json"
LETTERS = string.ascii_letters

_PART_CHARACTERS = 27_000
_USES_UNDER_A_HEADING = 100
_CONTEXT, _REACH = 20, 3  # characters on each side: shown, and in which a longer word may end

Choices = Mapping[str, Mapping[str, str]]  # word -> label -> what it means


def write_cuts(folder: Path, batch: str, sentences: Sequence[Sentence], sheets: int) -> None:
    for number, sheet in enumerate(_new_sheets(folder, sheets)):
        numbered = dict(enumerate(sentences[number::sheets], 1))
        _write_parts(sheet, "cuts", (f"{n} {s.text}\n" for n, s in numbered.items()))
        ids = {n: sentence.id for n, sentence in numbered.items()}
        _write_key(sheet, {"kind": "cuts", "batch": batch, "sentences": ids})


def write_uses(
    folder: Path, kind: str, batch: str, uses: Sequence[Use], choices: Choices, sheets: int
) -> None:
    """Sheets of uses under their words' lettered choices, which are senses or readings."""
    for sheet, groups in zip(_new_sheets(folder, sheets), _deal(uses, sheets), strict=True):
        numbers: Counter[str] = Counter()
        blocks, rows = [], []
        for group in groups:
            word = group[0].word
            meanings = choices[word].values()
            lines = [f"## {word}", *(f"{LETTERS[n]}. {text}" for n, text in enumerate(meanings))]
            for use in group:
                numbers[word] += 1
                rivals = "" if kind == "readings" else "".join(_longer_words(use, choices))
                lines.append(f"{numbers[word]} {in_context(use)}{rivals}")
                rows.append({"number": numbers[word], "sentence": use.sentence.id, **use.row()})
            blocks.append("\n".join(lines) + "\n\n")
        _write_parts(sheet, "readings" if kind == "readings" else "uses", blocks)
        labels = {word: list(choices[word]) for word in numbers}
        _write_key(sheet, {"kind": kind, "batch": batch, "choices": labels, "uses": rows})


def in_context(use: Use) -> str:
    text = use.sentence.text[: use.ranges[-1][1] + _CONTEXT]
    for start, end in reversed(use.ranges):
        text = f"{text[:start]}【{text[start:end]}】{text[end:]}"
    return text[max(0, use.ranges[0][0] - _CONTEXT) :]


def _longer_words(use: Use, choices: Choices) -> Iterator[str]:
    """Only one word can stand in a place, so a labeller must know of the others that might."""
    text, (start, end) = simplified(use.sentence.text), use.ranges[0]
    for first, last in product(
        range(max(start - _REACH, 0), start + 1), range(end, end + _REACH + 1)
    ):
        if (
            last <= len(text)
            and last - first > end - start
            and (word := text[first:last]) in choices
        ):
            meanings = (
                meaning.rpartition(" / ")[2].partition(";")[0] for meaning in choices[word].values()
            )
            yield f"  {{{word}: {'; '.join(meanings)}}}"


def _deal(uses: Sequence[Use], sheets: int) -> list[list[list[Use]]]:
    """Group the uses by word, and give each group to the sheet that has least."""
    generator = random.Random(0)
    by_word: dict[str, list[Use]] = {}
    for use in generator.sample(uses, len(uses)):  # so that a use's place says nothing of its draw
        by_word.setdefault(use.word, []).append(use)
    groups = [
        found[start : start + _USES_UNDER_A_HEADING]
        for found in by_word.values()
        for start in range(0, len(found), _USES_UNDER_A_HEADING)
    ]
    dealt: list[list[list[Use]]] = [[] for _ in range(sheets)]
    for group in sorted(groups, key=len, reverse=True):
        min(dealt, key=lambda sheet: sum(map(len, sheet))).append(group)
    return dealt


def _new_sheets(folder: Path, count: int) -> list[Path]:
    if any(folder.glob(f"*/{KEY}")):
        raise CiyiError(f"{folder} already has sheets, whose answers need them. Give a new folder.")
    return [folder / f"{number:02}" for number in range(1, count + 1)]


def _write_parts(sheet: Path, instructions: str, blocks: Iterable[str]) -> None:
    head = (Path(__file__).parent / "instructions" / f"{instructions}.md").read_text("utf-8")
    parts = [""]
    for block in blocks:
        if len(head) + len(parts[-1]) + len(block) > _PART_CHARACTERS:
            parts.append("")
        parts[-1] += block
    sheet.mkdir(parents=True, exist_ok=True)
    for number, part in enumerate(parts, 1):
        where = f"Part {number} of {len(parts)}. Answer in answer-{number}.txt, beside this file."
        (sheet / f"part-{number}.txt").write_text(f"{head}\n# {where}\n\n{part}", encoding="utf-8")


def _write_key(sheet: Path, key: Mapping[str, object]) -> None:
    (sheet / KEY).write_text(json.dumps(key, ensure_ascii=False), encoding="utf-8")
