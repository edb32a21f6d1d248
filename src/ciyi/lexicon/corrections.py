"""Recognise a use that the user has labelled, without keeping its sentence."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ciyi.records import Entry
from ciyi.text.folding import CharacterTable, plain_character, to_simplified
from ciyi.text.line import Line, Mention
from ciyi.text.windows import Window, overlapping, pieces

_ONE_SIDED = (1, 2)  # kinds of context, in `digests`

# Model format 1 hashed text that was folded by these rules.
_FORMAT_1_FOLDS = CharacterTable(plain_character)
_FORMAT_1_ZHE = re.compile(
    "(?<=[接随跟沿朝味])著(?!名)|(?<![显卓昭土名原编论专巨合所遗译拙撰新微》])著(?![名作称述者录有书《])"
)


def correction(entry: Entry, mention: Mention) -> str | None:
    """The sense that the user gave to this very use."""
    if not entry.corrections:
        return None
    known = (*digests(mention), _format_1_digest(mention))
    return next((entry.corrections[one] for one in known if one in entry.corrections), None)


def digests(mention: Mention) -> Iterator[str]:
    """Of the use among the sentences on both sides, after the one before, before the one after,
    and in its sentence alone. So a sentence can be labelled two ways in two places, and a label
    outlasts a change to its neighbours."""
    text, found = mention.line.folded, _pieces(mention.line)
    own = overlapping(found, mention.start, mention.end)
    around = overlapping(found, max(own[0].first - 1, 0), own[-1].last + 1)
    first, last, start, end = around[0].start, around[-1].end, own[0].start, own[-1].end
    contexts = [(first, last), (first, end), (start, last), (start, end)]
    for kind, context in enumerate(contexts):  # the kind is hashed too, so the order is fixed
        lacks_its_neighbour = context == (start, end) and kind in _ONE_SIDED
        if not lacks_its_neighbour:
            before, after = text[context[0] : mention.start], text[mention.start : context[1]]
            yield _digest("".join(f"{kind}{before}\0{after}".split()))


def _format_1_digest(mention: Mention) -> str:
    start, end = mention.line.in_text(mention.start, mention.end)
    text, found = _as_format_1(mention.line)
    piece = overlapping(found, start, end)[0]
    return _digest(f"{text[piece.start : start]}\0{text[start : max(piece.end, end)]}".strip())


@lru_cache(maxsize=4)
def _pieces(line: Line) -> Sequence[Window]:
    return pieces(line.folded)


@lru_cache(maxsize=4)
def _as_format_1(line: Line) -> tuple[str, Sequence[Window]]:
    text = _FORMAT_1_ZHE.sub("着", to_simplified(line.text.translate(_FORMAT_1_FOLDS)))
    return text, pieces(text)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
