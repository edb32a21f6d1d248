"""A discovery as one HTML page, with a map of each word's uses."""

from collections.abc import Iterator, Sequence
from html import escape

import numpy as np

from ciyi.corpus.concordance import markup
from ciyi.corpus.concordance.wording import strongest
from ciyi.corpus.discovery.groups import Discovery, Group
from ciyi.corpus.discovery.reports import heading

_MOST_DOTS, _FEWEST_DOTS = 1500, 40  # on one map, and of a group that has as many
_WIDTH, _HEIGHT, _MARGIN = 700, 420, 24
_KEY = (
    "Each dot is a use, and leads to its sentence. Like uses lie close together; the axes are "
    "the two directions in which they differ most. Each list starts with its most typical uses."
)


def page(found: Discovery) -> bytes:
    title = next(iter(found.words)) if len(found.words) == 1 else f"{len(found.words):,} words"
    return markup.document(f"{title}: groups of uses", _body(found, title))


def _body(found: Discovery, title: str) -> Iterator[str]:
    yield f"<h1>{escape(title)}</h1><p>{_KEY}</p>"
    yield markup.filters()
    for index, (word, groups) in enumerate(found.words.items()):
        links = [f"group-{index}-{number}" for number in range(len(groups))]
        yield f"<h2>{escape(heading(word, groups))}</h2>"
        rows = (
            markup.chart_row(
                number,
                links[number],
                group.name,
                found.verdict(group),
                markup.bar(group.share),
                (f"{len(group.uses):,}", f"{group.share:.1%}"),
            )
            for number, group in enumerate(groups)
        )
        yield markup.chart("share of uses", ("group", "uses", "share"), rows)
        yield from _map(groups, links)
        for number, (group, link) in enumerate(zip(groups, links, strict=True)):
            uses = [markup.use_row(u, u.inside, f"{link}-{n}") for n, u in enumerate(group.uses)]
            listed, last = strongest(group.collocates), "in" * any(u.inside for u in group.uses)
            yield from markup.section(
                number, link, group.name, found.verdict(group), listed, uses, last
            )


def _map(groups: Sequence[Group], links: Sequence[str]) -> Iterator[str]:
    yield f'<svg class="map" viewBox="0 0 {_WIDTH} {_HEIGHT}" aria-label="A map of the uses">'
    radius = 6 if sum(len(group.uses) for group in groups) < 300 else 4
    labels = []
    for number, (group, link) in enumerate(zip(groups, links, strict=True)):
        places = _MARGIN + group.map * (_WIDTH - 2 * _MARGIN, _HEIGHT - 2 * _MARGIN)
        dots = min(max(round(_MOST_DOTS * group.share), _FEWEST_DOTS), len(places))
        yield f"<g {markup.hue(number)}>"
        for n in np.linspace(0, len(places) - 1, dots).round().astype(int):
            dot = f'cx="{places[n, 0]:.0f}" cy="{places[n, 1]:.0f}" r="{radius}"'
            tip = f"<title>{escape(group.uses[n].shown(12))}</title>"
            yield f'<a href="#{link}-{n}" tabindex="-1"><circle {dot}>{tip}</circle></a>'
        yield "</g>"
        x, y = np.median(places, axis=0)
        at = f'x="{np.clip(x, 4 * _MARGIN, _WIDTH - 4 * _MARGIN):.0f}" y="{y:.0f}"'
        labels.append(f"<text {markup.hue(number)} {at}>{escape(group.name)}</text>")
    yield "".join(labels) + "</svg>"
