"""What the pages of `concordance` and `discover` share: one file, with uses to open and filter."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import pairwise
from pathlib import PurePath

from ciyi.corpus.concordance.uses import Use

_OPEN_UP_TO = 40  # a longer list starts folded, so that the next one stays in reach
_CONTEXT_SHOWN = 30


def document(title: str, body: Iterable[str]) -> bytes:
    style, script = (
        files("ciyi.corpus.concordance").joinpath(name).read_text(encoding="utf-8")
        for name in ("page.css", "page.js")
    )
    digest = b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    parts = [
        f'<!doctype html><html lang="zh"><meta charset="utf-8"><title>{escape(title)}</title>',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<style>{style}</style>",
        *body,
        f"<script>{script}</script></html>\n",
    ]
    return "\n".join(parts).encode(errors="replace")


def hue(number: int) -> str:
    """An attribute that colours an element. Neighbouring numbers get hues far apart."""
    return f'style="--hue: {(255 + 137 * number) % 360}"'


def bar(fraction: float, interval: tuple[float, float] | None = None) -> str:
    shapes = f'<rect width="{fraction:.1%}" height="100%" rx="2"/>'
    if interval:
        shapes += f'<line x1="{interval[0]:.1%}" x2="{interval[1]:.1%}" y1="50%" y2="50%"/>'
    return f'<svg class="bar" aria-hidden="true">{shapes}</svg>'


def chart(caption: str, columns: Sequence[str], rows: Iterable[str]) -> str:
    """`columns` are those of the names, and then of the figures."""
    name, *figures = columns
    cells = "".join(f'<th class="figure">{figure}' for figure in figures)
    head = f"<thead><tr><th>{name}<th>{caption}{cells}</thead>"
    return f'<table class="chart">{head}<tbody>{"".join(rows)}</table>'


def chart_row(
    number: int, link: str, name: str, note: str, drawn: str, figures: Sequence[str]
) -> str:
    cells = "".join(f'<td class="figure">{figure}' for figure in figures)
    named = f'<a href="#{link}">{escape(name)}</a> <small>{escape(note)}</small>'
    return f"<tr {hue(number)}><th>{named}<td>{drawn}{cells}\n"


def filters(groups: Sequence[str] = (), has_odd: bool = False) -> str:
    """Hidden until the script runs, as they need it."""
    parts = ['<input type="search" id="wanted" placeholder="Filter the uses" aria-label="Filter">']
    if len(groups) > 1:
        options = "".join(f'<option value="{n}">{escape(g)}' for n, g in enumerate(groups))
        parts.append(f'<select id="group" aria-label="Group"><option value="">All groups{options}')
        parts.append("</select>")
    if has_odd:
        parts.append('<label><input type="checkbox" id="odd"> Only odd uses</label>')
    return f'<search hidden>{"".join(parts)}<output aria-live="polite"></output></search>'


def section(
    number: int | None, link: str, name: str, note: str, remark: str, rows: Sequence[str], last: str
) -> Iterator[str]:
    """A list of uses. One with no `number` is grey and folded. `last` heads the extra column."""
    attributes = 'class="uses grey"' if number is None else f'class="uses" {hue(number)}'
    yield f"<details {attributes}{' open' * (number is not None and len(rows) <= _OPEN_UP_TO)}>"
    yield f'<summary>{escape(name)} · <span class="count">{len(rows):,}</span>'
    yield f'<small>{escape(note)}</small></summary><div id="{link}"><p>{escape(remark)}</p>'
    yield '<div class="row headings"><span class="left">left</span><span>word</span>'
    yield f'<span>right</span><span class="extra">{last}</span><span class="place">place</span>'
    yield "</div>"
    yield from rows
    yield "</div></details>"


def use_row(use: Use, extra: str, link: str = "", group: int = 0) -> str:
    left, right = map(escape, use.sides(_CONTEXT_SHOWN))
    bounds = [0, *(at for part in use.ranges for at in part), len(use.text)]
    pieces = [escape(use.text[a:b]) for a, b in pairwise(bounds)]
    marked = [f"<mark>{piece}</mark>" if n % 2 else piece for n, piece in enumerate(pieces)]
    short = use._replace(file=use.file and str(PurePath(*PurePath(use.file).parts[-2:])))
    facts = " · ".join(filter(None, (use.origin, use.group, extra)))
    target = f' id="{link}"' * bool(link)
    return (
        f'<details class="use{" odd" * use.odd}" data-group="{group}"><summary class="row">'
        f'<span class="left"><span>{left}</span></span><span>{"".join(marked[1:-1])}</span>'
        f'<span>{right}</span><span class="extra">{escape(extra)}</span>'
        f'<span class="place">{escape(short.origin)}</span></summary>'
        f"<blockquote{target}>{''.join(marked)}<footer>{escape(facts)}</footer></blockquote>"
        "</details>"
    )
