"""A concordance in words, for a terminal. The page says the same."""

from collections.abc import Iterator, Sequence

from ciyi.corpus.concordance.collocates import Collocate
from ciyi.corpus.concordance.counts import OTHER_KINDS, Concordance, Tally
from ciyi.corpus.concordance.uses import Kind, Use, uses_counted
from ciyi.formats.aligned import aligned, inert, width

FIGURES = ("uses", "share", "per million", "95% interval", "odd")

_CONTEXT_SHOWN = 16
_MOST_LISTED = 10
_LEAST_P = 0.001


def heading(found: Concordance) -> str:
    return f"{uses_counted(len(found.uses))} in {found.characters.total():,} characters"


def figures(tally: Tally) -> tuple[str, ...]:
    _, _, uses, share, low, high, rate, odd = tally
    return f"{uses:,}", f"{share:.1%}", f"{rate:,.1f}", f"{low:.1%}–{high:.1%}", f"{odd:,}"


def holders(found: Concordance, kind: Kind) -> str:
    counted = found.holders(kind)
    more = f" and {len(counted) - _MOST_LISTED:,} more" * (len(counted) > _MOST_LISTED)
    return ", ".join(f"{word} {count:,}" for word, count in counted[:_MOST_LISTED]) + more


def strongest(collocates: Sequence[Collocate]) -> str:
    listed = ", ".join(f"{one.word} {one.log_dice:.1f}" for one in collocates[:_MOST_LISTED])
    return listed and f"Collocates (logDice): {listed}"


def comparisons(found: Concordance) -> Iterator[str]:
    if test := found.share_test():
        yield (
            f"Shares between groups: χ²({test.degrees_of_freedom}) = {test.chi_squared:.2f}, "
            f"{_p(test.p)}{' (simulated)' * test.is_simulated}, Cramér's V = {test.cramers_v:.2f}"
        )
    for sense, (statistic, freedom, p) in found.rate_tests().items():
        yield f"Rate of {sense} between groups: G²({freedom}) = {statistic:.2f}, {_p(p)}"


def summary(found: Concordance) -> str:
    rows = [(tally.group, tally.sense, *figures(tally)) for tally in found.tallies()]
    parts = [heading(found) + "\n", aligned([("", "sense", *FIGURES), *rows]) * bool(rows)]
    parts.append(aligned([line] for line in comparisons(found)))
    if found.others:
        others = [
            (f"{len(own):,}", OTHER_KINDS[kind], holders(found, kind))
            for kind, own in found.others_by_kind.items()
        ]
        total = len(found.uses) + len(found.others)
        parts.append(f"Not counted: {len(found.others):,} of {total:,} occurrences\n")
        parts[-1] += aligned(others)
    return "\n".join(filter(None, parts))


def described(found: Concordance, most: int) -> Iterator[str]:
    yield summary(found)
    for sense, uses in found.by_sense.items():
        yield "\n" + aligned([(sense, uses_counted(len(uses)), found.gloss(sense))])
        if listed := strongest(found.collocates(sense)):
            yield aligned([[listed]])
        yield in_context(uses[:most])


def in_context(uses: Sequence[Use]) -> str:
    """Lines with the word in one column."""
    rows = []
    for use in uses:
        padding = " " * (2 * _CONTEXT_SHOWN - width(inert(use.sides(_CONTEXT_SHOWN)[0])))
        confidence = "" if use.confidence is None else f"{use.confidence:.2f}"
        rows.append((padding + use.shown(_CONTEXT_SHOWN), confidence, "odd" * use.odd, use.origin))
    return aligned(rows)


def _p(p: float) -> str:
    return f"p < {_LEAST_P}" if p < _LEAST_P else f"p = {p:.3f}"
