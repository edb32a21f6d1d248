"""Draw the running-text benchmark's places: python -m benchmarks.draw_places > FILE

They are occurrences of an ambiguous headword's characters in held-out lines, found without any
segmenter, and drawn evenly from three bands of rank. The sense column is left to be labelled.
"""

import csv
import random
import sys

import ciyi
from ciyi.text.line import Line
from tools import public_text

BANDS = {"1-300": range(1, 301), "301-1500": range(301, 1501), "1501-4000": range(1501, 4001)}
COLUMNS = ("half", "band", "weight", "source", "line", "start", "word", "sense")

_PLACES_PER_BAND = 1500


def draw(ambiguous: frozenset[str]) -> list[tuple[object, ...]]:
    with (public_text.data_folder() / "headwords.tsv").open(encoding="utf-8") as file:
        ranks = {row["word"]: int(row["rank"]) for row in csv.DictReader(file, delimiter="\t")}
    places: dict[str, list[tuple[str, int, int, str]]] = {band: [] for band in BANDS}
    for source in public_text.SOURCES:
        for number, line in enumerate(public_text.lines(source), 1):
            text = Line(line).folded if public_text.is_held_out(line) else ""
            for start in range(len(text)):
                for word in {text[start : start + length] for length in range(1, 6)} & ambiguous:
                    for band in (band for band in BANDS if ranks.get(word) in BANDS[band]):
                        places[band].append((source, number, start, word))
    rows = []
    for band, found in places.items():
        weight = round(len(found) / _PLACES_PER_BAND, 2)  # the occurrences that a place stands for
        for source, number, start, word in random.Random(0).sample(sorted(found), _PLACES_PER_BAND):
            half = "report" if number % 2 else "develop"
            rows.append((half, band, weight, source, number, start, word, ""))
    return sorted(rows)


if __name__ == "__main__":
    csv.writer(sys.stdout, delimiter="\t", lineterminator="\n").writerows(
        [COLUMNS, *draw(ciyi.load().ambiguous)]
    )
