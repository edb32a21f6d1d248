"""How right the built-in model's tags are on the places of labels/benchmark.tsv.

python -m benchmarks.running_text SENTENCES.tsv [--encoder fast]

It asks the model only through the public API, so it can score any installed version.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import ciyi
from benchmarks.inputs import parser_with_sentences
from recipes.labelling.store import LABELS, Labels, Use
from recipes.sources import load_sentences

_CALIBRATION_BINS = 10
_HARD_SHARE = 0.1
_FEWEST_USES_FOR_SHARES = 20

Shares = dict[str, Counter[str]]  # word -> sense -> its part of the uses, on any scale


class Outcome(NamedTuple):
    place: Use
    tag: ciyi.Word | None  # of this word, at just this place
    first_sense: str
    is_hard: bool

    @property
    def is_right(self) -> bool:
        return self.tag is not None and self.tag.sense == self.place.label


def sense_shares(lexicon: Path, uses: Iterable[Use]) -> Shares:
    """By a word's random training labels where it has enough, and else by the lexicon's estimate.

    They come from the files, not the model, so that every version has the same hard words.
    """
    written: Shares = defaultdict(Counter)
    for path in lexicon.glob("*.tsv"):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                written[row["word"]][row["sense"]] = round(10 * float(row["share"]))
    counted: Shares = defaultdict(Counter)
    for use in uses:
        if use.draw == "random" and use.label in written[use.word]:
            counted[use.word][use.label] += 1
    return written | {w: c for w, c in counted.items() if c.total() >= _FEWEST_USES_FOR_SHARES}


def outcomes(model: ciyi.Model, places: Sequence[Use], shares: Shares) -> list[Outcome]:
    texts = list(dict.fromkeys(place.sentence.text for place in places))
    tags: dict[object, ciyi.Word] = {
        (text, ((tag.start, tag.end),), tag.word): tag
        for text, tagged in zip(texts, model.tag_many(texts), strict=True)
        for tag in tagged
    }
    found = []
    for place in places:
        (first, _), (_, second), *_ = [*shares[place.word].most_common(), ("", 0), ("", 0)]
        is_hard = second >= _HARD_SHARE * shares[place.word].total()
        tag = tags.get((place.sentence.text, place.ranges, place.word))
        found.append(Outcome(place, tag, first, is_hard))
    return found


def measures(found: Sequence[Outcome]) -> dict[str, float]:
    """Weighted percentages. A tag on characters that aren't the word is a wrong tag."""
    tagged = [o for o in found if o.tag]
    free = [o for o in found if o.place.is_free]
    return {
        "Tags right": _percentage(tagged, lambda o: o.is_right),
        "Free uses tagged": _percentage(free, lambda o: o.tag is not None),
        "First sense": _percentage(tagged, lambda o: o.first_sense == o.place.label),
        "Calibration error": _calibration_error(tagged),
    }


def _percentage(among: Sequence[Outcome], holds: Callable[[Outcome], bool]) -> float:
    total = sum(o.place.weight for o in among)
    return 100 * sum(o.place.weight for o in among if holds(o)) / total if among else np.nan


def _calibration_error(tagged: Sequence[Outcome]) -> float:
    confidence = np.array([o.tag.confidence for o in tagged if o.tag])
    weights = np.array([o.place.weight for o in tagged])
    bins = np.minimum(confidence * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    gaps = np.bincount(bins, weights * (confidence - [o.is_right for o in tagged]))
    return float(100 * np.abs(gaps).sum() / weights.sum()) if tagged else np.nan


def groups(found: Sequence[Outcome]) -> dict[str, list[Outcome]]:
    grouped = {"All": list(found), "Hard words": [o for o in found if o.is_hard]}
    for genre in sorted({o.place.sentence.genre for o in found}):
        grouped[genre.capitalize()] = [o for o in found if o.place.sentence.genre == genre]
    for band in sorted({o.place.draw for o in found}, key=lambda band: int(band.split("-")[0])):
        grouped[f"Ranks {band}"] = [o for o in found if o.place.draw == band]
    return grouped


def main() -> None:
    parser = parser_with_sentences(__doc__)
    parser.add_argument("--encoder", default="base")
    parser.add_argument("--labels", type=Path, default=LABELS)
    arguments = parser.parse_args()
    labels = Labels(load_sentences(arguments.sentences), arguments.labels)
    if not (places := labels.benchmark()):
        parser.error("none of the benchmark's places is in these sentences")
    shares = sense_shares(LABELS.with_name("lexicon"), labels.uses())
    found = outcomes(ciyi.load(encoder=arguments.encoder), places, shares)
    columns = ["", "Places", "Tags", *measures(found)]
    rows = [columns, ["---"] * len(columns)]
    for name, group in groups(found).items():
        counts = len(group), sum(o.tag is not None for o in group)
        rows.append([name, *map(str, counts), *(f"{x:.1f}" for x in measures(group).values())])
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
