"""HTML, and the text and Markdown that become a page."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from ciyi.formats.decoding import decode_text, split_lines
from ciyi.formats.documents import ruby
from ciyi.formats.documents.markup import Markup
from ciyi.formats.documents.prose import Notes, Paragraph, chapters_by_heading, edited

_FRONT_MATTER = re.compile(r"\A---\r?\n[\w-]+:.*?^(?:---|\.\.\.)\r?$", re.DOTALL | re.MULTILINE)
# Markdown may hold HTML, whose scripts the policy stops.
_PAGE = """<!doctype html>
<html lang="zh">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="script-src 'none'; object-src 'none'; \
frame-src 'none'; base-uri 'none'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body class="{kind}">
{body}</body>
</html>
"""


class Page:
    format = "html"

    def __init__(self, source: str, name: str) -> None:
        self._markup = Markup(source, name)
        self.paragraphs = chapters_by_heading((p.text, p.is_heading) for p in self._markup.passages)

    def annotated(self, notes: Notes, credit: str) -> bytes:
        markup = self._markup
        edits = ruby.encoding_edits(markup)
        if not edits:
            edits.append((markup.head_start, markup.head_start, '<meta charset="utf-8"/>'))
        edits += [ruby.style_edit(markup, credit), *ruby.ruby_edits(markup, notes)]
        return edited(markup.source, edits).encode(errors="replace")


def read_html(data: bytes, name: str, encoding: str | None) -> Page:
    return Page(decode_text(data, name, encoding), name)


def read_markdown(data: bytes, name: str, encoding: str | None) -> Page:
    from markdown_it import MarkdownIt

    source = _FRONT_MATTER.sub("", decode_text(data, name, encoding))
    return _page(MarkdownIt().enable(["table", "strikethrough"]).render(source), name, "markdown")


def read_plain(data: bytes, name: str, encoding: str | None) -> Page:
    lines = split_lines(decode_text(data, name, encoding))
    return page_of((Paragraph(line.rstrip("\r\n"), {}) for line in lines), name)


def page_of(paragraphs: Iterable[Paragraph], name: str) -> Page:
    """A page of nothing but these paragraphs."""
    blocks = (
        ("<h2>{}</h2>\n" if is_heading else "<p>{}</p>\n").format(escape(text, quote=False))
        for text, _, is_heading in paragraphs
    )
    return _page("".join(blocks), name, "plain")


def _page(body: str, name: str, kind: str) -> Page:
    title, style = escape(Path(name).stem), ruby.style_sheet("page.css")
    return Page(_PAGE.format(title=title, style=style, kind=kind, body=body), name)
