"""Notes as markup: a reading over each word, and its meaning in an attribute."""

import re
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from ciyi.formats.documents.markup import Markup
from ciyi.formats.documents.prose import Edit, Notes

# tabindex lets a tap hold the focus, and with it the meaning, with no script.
RUBY = '<ruby class="ciyi" title="{meaning}" tabindex="-1">{text}<rt>{reading}</rt></ruby>'
# For XHTML that has no ruby element: the style sheet draws the reading.
SPANS = (
    '<span class="ciyi" title="{meaning}">'
    '<span class="ciyi-reading" title="{reading}"></span>{text}</span>'
)

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_DECLARED_ENCODING = re.compile(
    r"""(?:<meta\b[^<>]*?\bcharset|<\?xml\b[^<>]*?\bencoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE
)


def ruby_edits(markup: Markup, notes: Notes, template: str = RUBY) -> Iterator[Edit]:
    """Takes from `notes` only as many paragraphs as the markup has."""
    for passage, some in zip(markup.passages, notes, strict=False):
        for note in some:
            for first, last, start, end in passage.pieces(note.start, note.end):
                if reading := note.reading(first, last):
                    parts = {"meaning": _inert(note.meaning), "reading": _inert(reading)}
                    yield start, end, template.format(text=markup.source[start:end], **parts)


def encoding_edits(markup: Markup) -> list[Edit]:
    """What makes the source say that it is UTF-8, as all output is. Empty if it names none."""
    found = _DECLARED_ENCODING.finditer(markup.source, 0, markup.head_end or len(markup.source))
    return [(*m.span(1), m[1] if m[1].lower() == "utf-8" else "utf-8") for m in found]


def style_edit(markup: Markup, credit: str | None) -> Edit:
    """The credit is drawn by the style sheet too, and so stays out of the document's text."""
    rules = style_sheet("ruby.css")
    if credit:
        quoted = re.sub(r"[^\w .,()-]", lambda match: f"\\{ord(match[0]):06x} ", credit)
        rules += (
            f'body::after {{ content: "{quoted}"; display: block; margin: 3em 0; '
            "font: 12px/1.4 sans-serif; text-indent: 0; }\n"
        )
    at = markup.head_start if markup.head_end is None else markup.head_end
    return at, at, f'<style type="text/css">\n{rules}</style>'


def style_sheet(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _inert(text: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", text))
