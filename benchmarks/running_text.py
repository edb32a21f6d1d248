"""How right the built-in model's tags are on running text.

python -m benchmarks.running_text [--half develop|report] [--encoder fast] [--mistakes]
"""

import argparse
import csv
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pypinyin

import ciyi
from benchmarks.draw_places import BANDS
from ciyi.formats.aligned import aligned
from ciyi.records import NOT_THE_WORD, Instance
from ciyi.text.folding import fold
from tools import public_text

PLACES = Path(__file__).with_suffix(".tsv")

_CALIBRATION_BINS = 10


class Outcome(NamedTuple):
    band: str
    weight: float
    instance: Instance
    label: str  # a sense; - for no word; ? for a word whose sense the lexicon lacked
    tagged: bool
    answer: ciyi.Word  # given the span; a tag, if there is one, is the same

    @property
    def is_word(self) -> bool:
        return self.label != NOT_THE_WORD

    @property
    def is_right(self) -> bool:
        return self.answer.sense == self.label

    @property
    def sense(self) -> ciyi.Sense | None:
        return next((s for s, _ in self.answer.ranking if s.sense == self.label), None)

    @property
    def is_first_sense(self) -> bool:
        return self.sense is not None and self.sense.share == max(
            s.share for s, _ in self.answer.ranking
        )

    @property
    def has_several_readings(self) -> bool:
        return self.sense is not None and len({s.pinyin for s, _ in self.answer.ranking}) > 1


def outcomes(model: ciyi.Model, half: str) -> list[Outcome]:
    with PLACES.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["half"] == half]
    rows = [row for row in rows if row["word"] in model.ambiguous]
    texts = [public_text.lines(row["source"])[int(row["line"]) - 1] for row in rows]
    instances = [
        Instance(text, int(row["start"]), int(row["start"]) + len(row["word"]))
        for row, text in zip(rows, texts, strict=True)
    ]
    found = zip(rows, instances, model.tag_many(texts), model.answer(instances), strict=True)
    return [
        Outcome(row["band"], float(row["weight"]), instance, row["sense"], answer in tags, answer)
        for row, instance, tags, answer in found
    ]


def _share(counted: Sequence[Outcome], holds: Callable[[Outcome], bool]) -> float:
    return np.average([holds(o) for o in counted], weights=[o.weight for o in counted])


def _calibration_error(counted: Sequence[Outcome]) -> float:
    confidence = np.array([o.answer.confidence for o in counted])
    weights = np.array([o.weight for o in counted])
    bins = np.minimum(confidence * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    gaps = np.bincount(bins, weights * (confidence - [o.is_right for o in counted]))
    return np.abs(gaps).sum() / weights.sum()


def _pypinyin_is_right(outcome: Outcome) -> bool:
    text, start, end = outcome.instance.text, outcome.instance.start, outcome.instance.end
    syllables = pypinyin.lazy_pinyin(fold(text), pypinyin.Style.TONE, errors=list)
    return "".join(syllables[start:end]) == outcome.sense.pinyin.replace("'", "")


def measures(found: Sequence[Outcome]) -> dict[str, tuple[float, int]]:
    """Each measure, weighted by frequency, and the number of places that it rests on."""
    tags = [o for o in found if o.tagged]
    words = [o for o in found if o.is_word]
    rarer = [o for o in words if not o.is_first_sense]
    readings = [o for o in words if o.has_several_readings]
    shares = {
        "Tags that are right": (tags, lambda o: o.is_right),
        "Tags that are words": (tags, lambda o: o.is_word),
        "Free uses that get a tag": (words, lambda o: o.tagged),
        "Right sense, given the span": (words, lambda o: o.is_right),
        "The same, other than the first sense": (rarer, lambda o: o.is_right),
        "Always the first sense": (words, lambda o: o.is_first_sense),
        "Right reading, of several": (readings, lambda o: o.answer.pinyin == o.sense.pinyin),
        "The same, by pypinyin": (readings, _pypinyin_is_right),
    }
    result = {name: (_share(among, holds), len(among)) for name, (among, holds) in shares.items()}
    return result | {"Calibration error of tags": (_calibration_error(tags), len(tags))}


def _mistakes(found: Sequence[Outcome]) -> list[tuple[object, ...]]:
    rows = []
    for o in sorted(found, key=lambda o: (o.band, o.answer.word)):
        if (o.tagged or o.is_word) and not (o.tagged and o.is_right):
            text, start, end = o.instance.text, o.instance.start, o.instance.end
            shown = f"{text[:start][-14:]}【{text[start:end]}】{text[end:][:10]}"
            rows.append((o.label, o.answer.sense if o.tagged else "(no tag)", shown))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--half", choices=["develop", "report"], default="develop")
    parser.add_argument("--encoder", default="base")
    parser.add_argument("--mistakes", action="store_true", help="list the develop half's")
    arguments = parser.parse_args()
    if arguments.mistakes and arguments.half == "report":
        parser.error("the report half is only reported")
    found = outcomes(ciyi.load(encoder=arguments.encoder), arguments.half)
    columns = [measures([o for o in found if o.band == band]) for band in BANDS] + [measures(found)]
    rows = [
        [name, *(f"{100 * c[name][0]:.1f} ({c[name][1]})" for c in columns)] for name in columns[0]
    ]
    print(aligned([["", *BANDS, "weighted"], *rows]))
    if arguments.mistakes:
        print(aligned(_mistakes(found)))


if __name__ == "__main__":
    main()
