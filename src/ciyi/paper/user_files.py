"""Read the two plain-text files that a user can supply: a corpus, and a copy of Cilin."""

from collections.abc import Iterator
from pathlib import Path

from ciyi.errors import CiyiError
from ciyi.formats.decoding import read_text
from ciyi.formats.sources import existing_file


def numbered_lines(path: Path, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank."""
    try:
        text = read_text(existing_file(path), encoding)
    except CiyiError as error:
        if not isinstance(error.__context__, UnicodeError):
            raise
        cause = str(error).rpartition(". ")[0]  # its mend is --encoding, which is not for these
        raise CiyiError(f"{cause}. Save the file as UTF-8 text.") from None
    return ((number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip())
