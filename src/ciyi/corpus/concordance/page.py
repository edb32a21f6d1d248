"""A concordance as one HTML page."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from ciyi.corpus.concordance import markup, wording
from ciyi.corpus.concordance.counts import OTHER_KINDS, Concordance, Tally
from ciyi.corpus.concordance.uses import Use

_KEY = (
    "A share is of the word's uses, and a rate is per million characters. "
    "An odd use is unlike every sense, and is counted under the likeliest."
)


def page(found: Concordance) -> bytes:
    return markup.document(f"{found.word}: concordance", _body(found))


def _body(found: Concordance) -> Iterator[str]:
    groups = {group: number for number, group in enumerate(sorted(found.characters))}
    yield f"<h1>{escape(found.word)}</h1><p>{wording.heading(found)}. {_KEY}</p>"
    yield _chart(found, found.totals())
    if len(groups) > 1:
        yield "<h2>Groups</h2>"
        yield from (f"<p>{escape(line)}</p>" for line in wording.comparisons(found))
        for group, tallies in groupby(found.tallies(), key=lambda tally: tally.group):
            yield f"<h3>{escape(group)} <small>{found.characters[group]:,} characters</small></h3>"
            yield f'<div data-group="{groups[group]}">{_chart(found, [*tallies])}</div>'

    yield markup.filters([*groups], any(use.odd for use in found.uses))
    for number, (sense, uses) in enumerate(found.by_sense.items()):
        rows = [markup.use_row(use, _remarks(use), group=groups[use.group]) for use in uses]
        listed, link = wording.strongest(found.collocates(sense)), f"sense-{number}"
        yield from markup.section(
            number, link, sense, found.gloss(sense), listed, rows, "confidence"
        )
    if found.others:
        total = len(found.uses) + len(found.others)
        yield f"<h2>Not counted: {len(found.others):,} of {total:,} occurrences</h2>"
    for kind, others in found.others_by_kind.items():
        rows = [markup.use_row(one, one.inside, group=groups[one.group]) for one in others]
        holders = wording.holders(found, kind)
        yield from markup.section(None, kind, OTHER_KINDS[kind], holders, "", rows, "in")


def _chart(found: Concordance, tallies: Sequence[Tally]) -> str:
    rows = [
        markup.chart_row(
            number,
            f"sense-{number}",
            tally.sense,
            found.gloss(tally.sense),
            markup.bar(tally.share, (tally.low, tally.high)),
            wording.figures(tally),
        )
        for number, tally in enumerate(tallies)
    ]
    caption = "share of uses, with its 95% interval"
    return markup.chart(caption, ("sense", *wording.FIGURES), rows) * bool(rows)


def _remarks(use: Use) -> str:
    confidence = "" if use.confidence is None else f"{use.confidence:.2f}"
    return " ".join(filter(None, (confidence, "odd" * use.odd, use.inside)))
