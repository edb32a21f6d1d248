"""Which files are still just as ciyi wrote them. Any other may hold a person's work.

The ledger is in the cache, and has only hashes: one of the file's path, and one of its content.
Losing it loses nothing: a file that it doesn't know is merely not replaced unasked.
"""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from ciyi.errors import CiyiError
from ciyi.files import cache_folder


def record(file: Path, place: Path) -> None:
    """Note that `place` is to hold the bytes that `file` has."""
    entry = _entry(place)
    with suppress(OSError):  # a read-only cache must not cost the result
        entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        entry.write_bytes(_digest(file))


def is_as_written(path: Path) -> bool:
    try:
        return _entry(path).read_bytes() == _digest(path)
    except OSError:
        return False


def refuse_if_edited(path: Path) -> None:
    if path.is_file() and path.stat().st_size and not is_as_written(path):
        raise CiyiError(
            f"{path} exists and is not as ciyi last wrote it, so it may hold your work. "
            "Write elsewhere, or give --force to replace it."
        )


def _entry(path: Path) -> Path:
    return cache_folder() / "written" / hashlib.sha256(os.fsencode(path.resolve())).hexdigest()


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()
