"""Is a name the company or not? Train on nine tenths of `companies`, and tag the other tenth."""

import argparse
import csv
import time

import numpy as np

import ciyi
from benchmarks.inputs import data_folder

SEED = 0


def split(rows):
    held = set(np.random.default_rng(SEED).permutation(len(rows))[: len(rows) // 10].tolist())
    return [r for at, r in enumerate(rows) if at not in held], [rows[at] for at in sorted(held)]


def labelled_rows():
    with (data_folder() / "data/companies/train.csv").open(
        encoding="utf-8-sig", newline=""
    ) as file:
        return [
            {
                "text": row["text"],
                "start": int(row["offset"]),
                "end": int(row["offset"]) + len(row["mention"]),
                "sense": "-" if row["kb_id"] == "-1" else "company",
            }
            for row in csv.DictReader(file)
        ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--encoder", default="base")
    parser.add_argument("--validate", action="store_true", help="split the nine tenths again")
    arguments = parser.parse_args()
    taught, held = split(labelled_rows())
    if arguments.validate:
        taught, held = split(taught)
    started = time.monotonic()
    model = ciyi.train(taught, encoder=arguments.encoder)
    print(f"Cross-validated on {len(taught):,} rows: {model.report.accuracy:.2%}")
    result = ciyi.evaluate(model, held, as_tagged=True)
    (low, high), company = result.micro_interval, result.thresholds("company")[0]
    print(f"Through tag on {result.instances:,} rows: {result.micro:.2%} ({low:.1%}–{high:.1%})")
    print(f"company: precision {company.precision:.1%}, recall {company.recall:.1%}")
    print(f"{time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
