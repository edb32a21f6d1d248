"""A concordance as one HTML page that needs no script and no other file."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby
from pathlib import PurePath

from ciyi.corpus.concordance import UNFIT, Concordance, Tally, Use

_OPEN_UP_TO = 40  # a longer list starts folded, so that the next sense stays in reach
_STYLE = """
:root { color-scheme: light dark; --faint: light-dark(#6a6a6a, #a5a5a5); --rule: #8883 }
body { font: 16px/1.6 system-ui, sans-serif; max-width: 66rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }
p, small, .figure, .place { color: var(--faint); font-weight: normal }
table { width: 100%; border-collapse: collapse; table-layout: fixed }
td, th { padding: .15rem .4rem; white-space: nowrap;
  overflow: hidden; text-overflow: ellipsis }
th { text-align: left; font-weight: 500; width: 22% }
.figure { text-align: right; width: 5.5rem; font-variant-numeric: tabular-nums }
svg { display: block; width: 100%; height: 1rem }
details { border-top: 1px solid var(--rule); padding: .5rem 0 }
details:first-of-type { margin-top: 2rem }
summary { cursor: pointer; font-weight: 600 }
.left div { display: flex; justify-content: flex-end }
.left { text-overflow: clip; padding-right: 0 }
.word { text-align: center; font-weight: 600; color: var(--colour); padding: 0 }
.word + td { padding-left: 0 }
.place { width: 16%; font-size: .8rem }
@media (max-width: 40rem) { .place { display: none } .figure { width: 3.6rem } }
"""


def page(found: Concordance) -> str:
    word = escape(found.senses[0].word)
    kinds = found.by_kind()
    colours = {kind: f"hsl({(210 + 137 * n) % 360} 55% 50%)" for n, kind in enumerate(kinds)}
    colours[UNFIT] = "#888"
    parts = [
        '<!doctype html><html lang="zh"><meta charset="utf-8">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",  # noqa: E501
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{word}: concordance</title><style>{_STYLE}</style><h1>{word}</h1>",
        f"<p>{len(found.uses):,} uses in {found.characters.total():,} characters</p>",
        *_charts(found.tallies(), colours),
    ]
    for kind, uses in kinds.items():
        parts += [
            f'<details style="--colour: {colours[kind]}"{" open" * (len(uses) <= _OPEN_UP_TO)}>',
            f"<summary>{escape(kind)} · {len(uses):,} <small>{escape(found.gloss(kind))}</small>",
            f"</summary><table>{''.join(map(_use_row, uses))}</table></details>",
        ]
    return "\n".join(parts) + "\n</html>\n"


def _charts(tallies: Sequence[Tally], colours: dict[str, str]) -> Iterator[str]:
    """Bars of the rate per million characters, on one scale for all groups."""
    longest = max((tally.per_million for tally in tallies), default=1)
    for group, rows in groupby(tallies, key=lambda tally: tally.group):
        yield f"<h2>{escape(group)}</h2><table><tr><th><td>"
        yield "".join(f'<td class="figure">{name}' for name in ("uses", "share", "per million"))
        for _, kind, uses, share, rate in rows:
            bar = (
                f'<rect width="{rate / longest:.1%}" height="100%" rx="3" fill="{colours[kind]}"/>'
            )
            figures = (f"{uses:,}", f"{share:.1%}", f"{rate:,.1f}")
            yield f'<tr><th>{escape(kind)}<td><svg aria-hidden="true">{bar}</svg>'
            yield "".join(f'<td class="figure">{figure}' for figure in figures)
        yield "</table>"


def _use_row(use: Use) -> str:
    left, right = map(escape, use.sides(30))
    place = escape(f"{use.file}:{use.line}")
    return (
        f'<tr><td class="left"><div>{left}</div>'
        f'<td class="word" style="width: {len(use.word) + 0.6}em">{escape(use.word)}<td>{right}'
        f'<td class="figure">{use.confidence:.2f}'
        f'<td class="place" title="{place}">{escape(PurePath(use.file).name)}:{use.line}\n'
    )
