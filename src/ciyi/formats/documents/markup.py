"""The prose of HTML or XHTML, with where each character stands in the source.

The source is never written out again from a tree, so notes change nothing around them.
"""

import html
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from itertools import pairwise
from typing import NamedTuple

from ciyi.errors import CiyiError
from ciyi.formats import wrapping


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_BLOCKS = _HEADINGS | _names(
    "address article aside blockquote body br button caption center dd details dialog div dl dt "
    "fieldset figcaption figure footer form header hgroup hr legend li main menu nav ol p pre "
    "section select summary table td textarea th tr ul"
)
_EMPTY = _names("area base br col embed hr img input link meta param source track wbr")
_NOT_PROSE = _names(
    "script style title template noscript noembed noframes iframe select datalist textarea "
    "svg math rt rp rtc xmp"
)
_ENDED_BY = {"rt": _names("rt rp rb"), "rp": _names("rt rp rb")} | {
    name: _names(enders)
    for name, enders in {"li": "li", "td": "td th tr", "p": " ".join(_BLOCKS - {"br"})}.items()
}
_PIECE = re.compile(r"(?P<space>[ \t\r\n\f]+)|(?P<reference>&#?\w{1,32};?)|&|[^ \t\r\n\f&]+", re.A)
_WIDE = re.compile("[\u2014-\u2026\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_LANGUAGE = re.compile(r"\blang(?:uage)?-(?!(?:text|txt|plain|plaintext)\b)")
_CODE_SAMPLED = 2_000


class _Run(NamedTuple):
    at: int  # in the passage
    length: int
    start: int  # in the source, where a character reference is longer than its text
    end: int


@dataclass
class Passage:
    """The text of one block."""

    is_heading: bool
    follows_break: bool = False  # only a line break parts it from the one before
    text: str = ""
    runs: list[_Run] = field(default_factory=list)  # only those that may take ruby

    def take_in(self, line: "Passage") -> None:
        self.text += " " * (self.text[-1] + line.text[0]).isascii()
        self.runs += [run._replace(at=run.at + len(self.text)) for run in line.runs]
        self.text += line.text

    def pieces(self, start: int, end: int) -> Iterator[tuple[int, int, int, int]]:
        """A range's parts between markup: each one's range here, and then in the source."""
        found: list[tuple[int, int, int, int]] = []
        index = max(bisect_right(self.runs, start, key=lambda run: run.at) - 1, 0)
        while index < len(self.runs) and (run := self.runs[index]).at < end:
            index += 1
            first, last = max(start, run.at), min(end, run.at + run.length)
            source = run.start + first - run.at, run.start + last - run.at
            if run.end - run.start != run.length:
                source = run.start, run.end
                if first > run.at:
                    continue
            if found and found[-1][3] == source[0]:
                found[-1] = found[-1][0], last, found[-1][2], source[1]
            elif first < last:
                found.append((first, last, *source))
        return iter(found)


class Markup(HTMLParser):
    """This parser expands no entity that a document defines, and fetches nothing."""

    def __init__(self, source: str, name: str) -> None:
        super().__init__()
        self.source = source
        self.passages: list[Passage] = []
        self.head_start = 0  # where an element may be added, first or last in the head
        self.head_end: int | None = None
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", source))]
        self._open: list[tuple[str, str]] = []  # each element's name, and its role
        self._inside: Counter[str] = Counter()  # of names and roles
        self._texts: list[str] = []
        self._length = 0
        self._space = ""
        self._follows_break = False
        if not self._parsed():
            raise CiyiError(
                f"{name}, line {self.getpos()[0]}: a tag or a comment there is broken, or never "
                "ends. Mend it."
            )
        self._end_passage()
        self.passages = _unwrapped(self.passages)

    def handle_decl(self, decl: str) -> None:
        if not self._open and not self.passages:
            self.head_start = self.source.find(">", self._offset()) + 1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._open and tag in _ENDED_BY.get(self._open[-1][0], ()):
            self.handle_endtag(self._open[-1][0])
        if tag in {"html", "head"} and self.head_end is None and not self.passages:
            self.head_start = self._offset() + len(self.get_starttag_text() or "")
        if tag in _BLOCKS and not self._inside[":unread"]:
            self._end_passage(at_break=tag == "br")
        if tag not in _EMPTY:
            self._open.append((tag, self._role(tag, dict(attrs))))
            self._inside.update(self._open[-1])

    def handle_endtag(self, tag: str) -> None:
        if tag == "head" and self.head_end is None:
            self.head_end = self._offset()
        if tag in _BLOCKS and not self._inside[":unread"]:
            self._end_passage(at_break=tag == "br")
        while self._inside[tag]:
            closed = self._open.pop()
            self._inside.subtract(closed)
            if closed[0] == tag:
                break

    def handle_data(self, data: str) -> None:
        if self._inside[":unread"] or (not self._open and data.strip() == "]>"):  # a DTD's end
            return
        start = self._offset()
        end = start + 1 if self.source[start] == "<" else self.source.find("<", start)
        for piece in _PIECE.finditer(self.source, start, len(self.source) if end < 0 else end):
            if piece["space"] and self._inside["pre"] and "\n" in piece[0]:
                self._end_passage(at_break=piece[0].count("\n") == 1)
            elif piece["space"]:
                self._space += piece[0]
            else:
                self._add(html.unescape(piece[0]), None if self._inside[":ruby"] else piece.span())

    def unknown_decl(self, data: str) -> None:
        if data.startswith("CDATA[") and not self._inside[":unread"]:
            self._add(" ".join(data.removeprefix("CDATA[").split()), None)

    def _parsed(self) -> bool:
        """Whether all the text could be read."""
        try:
            self.feed(self.source)
            if self.rawdata.startswith("<"):  # unfinished, which `close` takes quadratic time over
                return self._inside[":unread"] > 0 or not _WIDE.search(self.rawdata)
            self.close()
        except (AssertionError, ValueError):  # how the library refuses a declaration
            return False
        return True

    def _role(self, tag: str, attributes: dict[str, str | None]) -> str:
        is_listing = tag == "code" and self._inside["pre"] and not self._is_prose(attributes)
        if tag in _NOT_PROSE or is_listing or "hidden" in attributes:
            return ":unread"
        if tag == "ruby" or attributes.get("class") == "ciyi":
            return ":ruby"
        return ":heading" if tag in _HEADINGS else ":plain"

    def _is_prose(self, attributes: dict[str, str | None]) -> bool:
        """Whether the code block that starts here is Chinese text, fenced or merely indented."""
        if _LANGUAGE.search(attributes.get("class") or ""):
            return False
        start = self._offset() + len(self.get_starttag_text() or "")
        sample = "".join(self.source[start : start + _CODE_SAMPLED].partition("</code")[0].split())
        return 2 * len(_WIDE.findall(sample)) > len(sample)

    def _add(self, text: str, source: tuple[int, int] | None) -> None:
        if not text:
            return
        if not self._texts:
            self.passages.append(Passage(self._inside[":heading"] > 0, self._follows_break))
        elif self._space and not self._is_wrap(text):
            self._texts.append(" ")
            self._length += 1
        if source:
            self.passages[-1].runs.append(_Run(self._length, len(text), *source))
        self._texts.append(text)
        self._length += len(text)
        self._space = ""

    def _is_wrap(self, following: str) -> bool:
        """A line break in the source is no space between two Chinese characters."""
        has_break = "\n" in self._space or "\r" in self._space
        return has_break and all(map(_WIDE.match, (self._texts[-1][-1], following)))

    def _end_passage(self, at_break: bool = False) -> None:
        self._follows_break = at_break and (self._follows_break or bool(self._texts))
        if self._texts:
            self.passages[-1].text = "".join(self._texts)
            if self.passages[-1].text.isspace():
                self.passages.pop()
        self._texts, self._length, self._space = [], 0, ""

    def _offset(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column


def _unwrapped(passages: list[Passage]) -> list[Passage]:
    """Lines that `<pre>` or `<br>` broke at a fixed width, joined so that no word is cut."""
    breaks = [*(one.follows_break for one in passages), False]
    lines = [index for index, around in enumerate(pairwise(breaks)) if any(around)]
    texts = [passages[index].text for index in lines]
    firsts = {lines[number - 1] for number, _ in wrapping.unwrapped(texts)}
    joined: list[Passage] = []
    for index, one in enumerate(passages):
        if one.follows_break and index not in firsts:
            joined[-1].take_in(one)
        else:
            joined.append(one)
    return joined
