"""Word documents: the body, with its tables and text boxes, and then the notes."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from lxml import etree

from ciyi.formats.documents.archive import Archive, linked
from ciyi.formats.documents.prose import Note, Notes, chapters_by_heading

_SPACES = {"tab", "br", "cr"}
# A reading, text that a tracked change has taken away, and a second copy for older programs.
_NOT_PROSE = ("{*}rt", "{*}del", "{*}moveFrom", "{*}Fallback")
_HEADING = re.compile(r"heading \d|title", re.IGNORECASE)
_XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_USUAL_SIZE = 21  # in half points


class Docx:
    format = "docx"

    def __init__(self, data: bytes, name: str, encoding: str | None) -> None:
        self._archive = archive = Archive(data, name, "a Word document")
        body = self._related("").get("officeDocument")
        if body is None:
            raise archive.broken("it has no body")
        self._parts = {body: archive.xml(body)}
        if etree.QName(self._parts[body]).localname != "document":
            raise archive.broken("it is another kind of Office file")
        self._w = f"{{{etree.QName(self._parts[body]).namespace}}}"
        related = self._related(body)
        for path in filter(None, map(related.get, ("footnotes", "endnotes"))):
            self._parts[path] = archive.xml(path)
        styles = archive.xml(related["styles"]) if "styles" in related else self._element("styles")
        headings = {
            style.get(f"{self._w}styleId")
            for style in styles.iter(f"{self._w}style")
            if _HEADING.fullmatch(self._value(style, "name"))
        }
        blocks = {
            block: leaves
            for part in self._parts.values()
            for block in part.iter(f"{self._w}p")
            if "".join(map(self._text, leaves := [*self._leaves(block)])).strip()
        }
        self._leaves_of_paragraphs = list(blocks.values())
        self.paragraphs = chapters_by_heading(
            ("".join(map(self._text, leaves)), self._value(block, "pPr/pStyle") in headings)
            for block, leaves in blocks.items()
        )

    def annotated(self, notes: Notes, credit: str) -> bytes:
        """Word has ruby but nothing to hold a meaning unseen, so this adds readings alone."""
        for leaves, some in zip(self._leaves_of_paragraphs, notes, strict=True):
            note_at = {at: note for note in some for at in range(note.start, note.end)}
            start = 0
            for leaf in leaves:
                end = start + len(self._text(leaf))
                here = {note_at[at].start: note_at[at] for at in range(start, end) if at in note_at}
                if here and next(leaf.iterancestors(f"{self._w}ruby"), None) is None:
                    self._add_ruby(leaf, start, list(here.values()))
                start = end
        if (path := self._related("").get("core-properties")) and path in self._archive:
            self._parts[path] = _credited(self._archive.xml(path), credit)
        return self._archive.with_changes(
            {
                path: etree.tostring(part, encoding="UTF-8", xml_declaration=True, standalone=True)
                for path, part in self._parts.items()
            }
        )

    def _related(self, path: str) -> dict[str, str]:
        """The parts that a part refers to, by their roles."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Type", "").rpartition("/")[2]: linked(path, link.get("Target", ""))
            for link in (self._archive.xml(listing) if listing in self._archive else ())
            if link.get("TargetMode") != "External"
        }

    def _leaves(self, block: Any) -> Iterator[Any]:
        """A paragraph's own text and spaces: a text box in it has paragraphs of its own."""
        for leaf in block.iter(*(self._w + name for name in {"t", *_SPACES})):
            is_own = next(leaf.iterancestors(f"{self._w}p")) is block
            in_run = leaf.getparent().tag == f"{self._w}r"
            if is_own and in_run and next(leaf.iterancestors(*_NOT_PROSE), None) is None:
                yield leaf

    def _text(self, leaf: Any) -> str:
        return (leaf.text or "").replace("\n", " ") if leaf.tag == f"{self._w}t" else " "

    def _add_ruby(self, leaf: Any, at: int, notes: Sequence[Note]) -> None:
        """Put runs with ruby in the place of a text that starts `at` in its paragraph."""
        run, text, done = leaf.getparent(), leaf.text, 0
        look = run.find(f"{self._w}rPr")
        runs = []
        for note in notes:
            start, end = max(note.start - at, 0), min(note.end - at, len(text))
            if reading := note.reading(at + start, at + end):
                runs += [self._run(look, text[done:start])] if start > done else []
                runs.append(self._ruby(look, text[start:end], reading))
                done = end
        runs.append(rest := self._run(look, text[done:]))
        rest.extend(list(leaf.itersiblings()))
        leaf.text = ""
        for new in reversed(runs):
            run.addnext(new)

    def _ruby(self, look: Any, text: str, reading: str) -> Any:
        given = "" if look is None else self._value(look, "sz")
        size = int(given) if given.isdecimal() else _USUAL_SIZE
        settings = {
            "rubyAlign": "center",
            "hps": size // 2,
            "hpsRaise": size,
            "hpsBaseText": size,
            "lid": "zh-CN",
        }
        small = self._element("rPr", self._element("sz", value=size // 2))
        ruby = self._element(
            "ruby",
            self._element("rubyPr", *(self._element(k, value=v) for k, v in settings.items())),
            self._element("rt", self._run(small, reading)),
            self._element("rubyBase", self._run(look, text)),
        )
        run = self._run(look, "")
        run.append(ruby)
        return run

    def _run(self, look: Any, text: str) -> Any:
        run = self._element("r", *([] if look is None else [deepcopy(look)]))
        if text:
            etree.SubElement(run, f"{self._w}t", {_XML_SPACE: "preserve"}).text = text
        return run

    def _element(self, name: str, *children: Any, value: object = None) -> Any:
        attributes = {} if value is None else {f"{self._w}val": str(value)}
        element = etree.Element(self._w + name, attributes)
        element.extend(children)
        return element

    def _value(self, parent: Any, path: str) -> str:
        found = parent.find("/".join(self._w + name for name in path.split("/")))
        return "" if found is None else str(found.get(f"{self._w}val", ""))


def _credited(properties: Any, credit: str) -> Any:
    """With the credit in the comments that Word shows among a file's properties."""
    tag = "{http://purl.org/dc/elements/1.1/}description"
    if (comments := properties.find(tag)) is None:
        comments = etree.SubElement(properties, tag)
    if credit not in (comments.text or ""):
        comments.text = f"{comments.text or ''} {credit}".lstrip()
    return properties
