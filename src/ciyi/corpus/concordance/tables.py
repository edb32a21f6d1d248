"""A concordance as rows, in which numbers are numbers."""

import random
from collections.abc import Iterator, Sequence

from ciyi.corpus.concordance.counts import Concordance
from ciyi.corpus.concordance.uses import Kind, Use

Rows = list[Sequence[object]]

_MOST_COLLOCATES = 100  # of each sense
_WHOLE_CORPUS = "(all)"
_USE_COLUMNS = "left word right confidence odd group file line start place inside distance"
_SAMPLE_COLUMNS = "id in_context sense word text start end parts"


def use_rows(found: Concordance) -> Rows:
    rows = [(sense, *_cells(use)) for sense, uses in found.by_sense.items() for use in uses]
    return [("sense", *_USE_COLUMNS.split()), *rows]


def sheets(found: Concordance) -> dict[str, Rows]:
    collocates = [
        (sense, *one)
        for sense in found.by_sense
        for one in found.collocates(sense)[:_MOST_COLLOCATES]
    ]
    held = [(k, *holder) for k in found.others_by_kind for holder in _all_holders(found, k)]
    others = [(kind, *_cells(one)) for kind, own in found.others_by_kind.items() for one in own]
    tables: dict[str, Rows] = {
        "uses": use_rows(found),
        "summary": [*_summary(found)],
        "tests": [*_tests(found)],
        "collocates": [("sense", "collocate", "together", "frequency", "log_dice"), *collocates],
        "not counted": [("kind", "inside", "occurrences"), *held],
        "other occurrences": [("kind", *_USE_COLUMNS.split()), *others],
    }
    return {name: rows for name, rows in tables.items() if name != "tests" or len(rows) > 1}


def sample_rows(found: Concordance, size: int, seed: int) -> Rows:
    """Instances to label. The model's answer is left out, so that it sways no one."""
    rows: Rows = [_SAMPLE_COLUMNS.split()]
    for use in random.Random(seed).sample(found.uses, min(size, len(found.uses))):
        one = use.instance()
        parts = [*map(list, one.parts)] or ""
        rows.append((one.id, use.shown(20), "", one.word, one.text, one.start, one.end, parts))
    return rows if any(row[-1] for row in rows[1:]) else [row[:-1] for row in rows]


def _cells(use: Use) -> Sequence[object]:
    distance = round(use.distance, 2) or None
    where = use.group, use.file, use.line, use.start, use.place
    return (
        use.left,
        use.middle,
        use.right,
        use.confidence,
        int(use.odd),
        *where,
        use.inside,
        distance,
    )


def _all_holders(found: Concordance, kind: Kind) -> list[tuple[str, int]]:
    return found.holders(kind) or [("", len(found.others_by_kind[kind]))]


def _summary(found: Concordance) -> Iterator[Sequence[object]]:
    yield "group sense uses share share_low share_high per_million odd characters gloss".split()  # noqa: SIM905
    for _, sense, *figures in found.totals():
        yield _WHOLE_CORPUS, sense, *figures, found.characters.total(), found.gloss(sense)
    for tally in found.tallies() if any(found.characters) else ():
        yield *tally, found.characters[tally.group], found.gloss(tally.sense)


def _tests(found: Concordance) -> Iterator[Sequence[object]]:
    yield "test", "sense", "statistic", "degrees_of_freedom", "p", "cramers_v"
    if test := found.share_test():
        yield "chi-squared of shares" + ", simulated p" * test.is_simulated, "", *test[:-1]
    for sense, rate in found.rate_tests().items():
        yield "log-likelihood of rates", sense, *rate
