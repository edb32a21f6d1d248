"""Books, pages and subtitles: their prose, and the same file with notes added to it."""

import gzip
import zlib
from importlib import import_module
from pathlib import Path

from ciyi import limits
from ciyi.errors import CiyiError, require_extra
from ciyi.formats.documents.prose import Document, check_size
from ciyi.formats.kinds import ending_of, require_text

# Each kind's module and reader, and the library that it needs from the documents extra.
_READERS = {
    "txt": ("page", "read_plain", None),
    "markdown": ("page", "read_markdown", None),
    "html": ("page", "read_html", None),
    "epub": ("epub", "Epub", "lxml"),
    "docx": ("docx", "Docx", "lxml"),
    "srt": ("subtitles", "read_srt", "pysubs2"),
    "vtt": ("subtitles", "read_vtt", "pysubs2"),
    "ass": ("subtitles", "read_ass", "pysubs2"),
}
_ARCHIVES = {"epub", "docx"}
DOCUMENT_KINDS = frozenset(_READERS) - {"txt"}
KIND_OF_ENDING = {kind: kind for kind in DOCUMENT_KINDS} | {
    "md": "markdown",
    "htm": "html",
    "xhtml": "html",
    "ssa": "ass",
}


def read_document(
    data: bytes, name: str, kind: str | None = None, encoding: str | None = None
) -> Document:
    """A file's bytes, as the `kind` given, or the one that its name says, or else as text."""
    kind = kind or KIND_OF_ENDING.get(ending_of(Path(name)))
    if kind is None:
        require_text(Path(name))
    check_size(len(data), limits.DOCUMENT_BYTES if kind in _ARCHIVES else limits.MARKUP_BYTES, name)
    module, reader, library = _READERS[kind or "txt"]
    if library:
        try:
            require_extra("documents", library)
        except CiyiError as error:
            raise CiyiError(f"{name} is {kind}. {error}") from None
    read = getattr(import_module(f"{__name__}.{module}"), reader)
    document: Document = read(data, name, encoding)
    for number, paragraph in enumerate(document.paragraphs, 1):
        if len(paragraph.text) > limits.LINE_CHARACTERS:
            raise CiyiError(
                f"{name}, paragraph {number}: past the limit of {limits.LINE_CHARACTERS:,} "
                "characters. Split it into shorter paragraphs."
            )
    return document


def open_document(path: Path, kind: str | None = None, encoding: str | None = None) -> Document:
    """`read_document` for a plain or gzip file."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(limits.DOCUMENT_BYTES + 1)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise CiyiError(f"{path} is cut off, or is not gzip. Fetch or compress it again.") from None
    return read_document(data, str(path), kind, encoding)
