"""Files that are not text, known by their names."""

import re
from pathlib import Path

from ciyi.errors import CiyiError

_AS_TEXT = "Save it as plain text."
_KINDS = {
    "html htm xhtml mht mhtml": ("an HTML page", _AS_TEXT),
    "epub mobi azw3": ("an EPUB or Kindle book", _AS_TEXT),
    "doc docx wps odt pages": ("a Word or similar document", _AS_TEXT),
    "ppt pptx": ("a PowerPoint presentation", _AS_TEXT),
    "rtf": ("an RTF document", _AS_TEXT),
    "pdf": ("a PDF document", _AS_TEXT),
    "xlsx xlsm": ("a workbook", "Save it as csv."),
    "xls xlsb ods numbers et": ("a spreadsheet", "Save it as xlsx or csv."),
    "zip 7z rar bz2 xz zst tgz tar": ("an archive", "Unpack it."),
}
_KIND_OF = {ending: kind for endings, kind in _KINDS.items() for ending in endings.split()}
_LITTER = re.compile(
    r"\..*|~\$.*|(eh)?thumbs\.db|desktop\.ini|icon\r|__macosx|\$recycle\.bin|@eadir", re.IGNORECASE
)


def ending_of(path: Path) -> str:
    """In lower case, without its dot, and under any .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix[1:]


def require_text(path: Path) -> None:
    if kind := _KIND_OF.get(ending_of(path)):
        raise CiyiError(f"{path} is {kind[0]}, not a text file. {kind[1]}")


def is_litter(name: str) -> bool:
    """Hidden, or left behind by a desktop or an open Office document."""
    return _LITTER.fullmatch(name) is not None
