"""EPUB 2 and 3. A chapter is a file of the spine."""

from ciyi.errors import CiyiError
from ciyi.formats.decoding import decode_text
from ciyi.formats.documents import ruby
from ciyi.formats.documents.archive import Archive, linked
from ciyi.formats.documents.markup import Markup
from ciyi.formats.documents.prose import Notes, chapter, edited

_ENCRYPTION = "META-INF/encryption.xml"


class Epub:
    format = "epub"

    def __init__(self, data: bytes, name: str, encoding: str | None) -> None:
        self._archive = archive = Archive(data, name, "an EPUB book")
        root = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
        if root is None:
            raise archive.broken("it names no package")
        package_path = root.get("full-path", "")
        package = archive.xml(package_path)
        self._has_ruby = not package.get("version", "3").startswith("2")
        items = {item.get("id"): item for item in package.iter("{*}item")}
        spine = [items.get(reference.get("idref")) for reference in package.iter("{*}itemref")]
        if not spine or None in spine:
            raise archive.broken("its list of chapters is damaged")
        paths = dict.fromkeys(
            linked(package_path, item.get("href", ""))
            for item in spine
            if item is not None
            and "html" in item.get("media-type", "html")
            and "nav" not in item.get("properties", "").split()  # the table of contents
        )
        if self._encrypted() & paths.keys():
            raise CiyiError(f"{name} is locked with DRM. Use a copy that is not.")
        self._chapters: dict[str, Markup] = {}
        for path in paths:
            # An encoding that is named for a folder's text files is not a book's.
            source = decode_text(archive.markup(path), f"{name}, {path}")
            if (markup := Markup(source, f"{name}, {path}")).passages:
                self._chapters[path] = markup
        self.paragraphs = [
            paragraph
            for number, markup in enumerate(self._chapters.values(), 1)
            for paragraph in chapter(number, [(p.text, p.is_heading) for p in markup.passages])
        ]

    def annotated(self, notes: Notes, credit: str) -> bytes:
        notes, changed = iter(notes), {}
        template = ruby.RUBY if self._has_ruby else ruby.SPANS
        for number, (path, markup) in enumerate(self._chapters.items(), 1):
            style = ruby.style_edit(markup, credit if number == len(self._chapters) else None)
            edits = [*ruby.encoding_edits(markup), style, *ruby.ruby_edits(markup, notes, template)]
            changed[path] = edited(markup.source, edits).encode(errors="replace")
        return self._archive.with_changes(changed)

    def _encrypted(self) -> set[str]:
        if _ENCRYPTION not in self._archive:
            return set()
        references = self._archive.xml(_ENCRYPTION).iter("{*}CipherReference")
        return {linked("", reference.get("URI", "")) for reference in references}
