"""The files that paths, folders and globs stand for."""

import glob
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from ciyi.errors import CiyiError
from ciyi.formats.kinds import is_litter

PARTIAL_ENDING = ".partial"

_ANY_DEPTH = re.compile(r"(?<![^/\\])\*\*(?![^/\\])")


def corpus_files(inputs: Sequence[str]) -> list[Path]:
    """Each file once, and in a fixed order."""
    files: dict[Path, Path] = {}
    for given in inputs:
        matches = [Path(given)] if Path(given).exists() else sorted(_matches(given), key=str)
        seen: set[Path] = set()
        found = [path for match in matches for path in _walk(match, seen) if not path.is_dir()]
        if not found:
            raise CiyiError(f"{given} does not exist, or holds no files. Check the path.")
        for file in found:
            files.setdefault(file.resolve(), file)
    return list(files.values())


def _matches(pattern: str) -> Iterator[Path]:
    """glob's own ** would follow a link to a folder above it without end."""
    before, *after = _ANY_DEPTH.split(pattern, maxsplit=1)
    paths = map(Path, glob.glob(before or "."))  # noqa: PTH207
    if not after:
        yield from filter(_is_wanted, paths)
        return
    for root in paths:
        for folder in filter(Path.is_dir, _walk(root, set())):
            yield from _matches(glob.escape(str(folder)) + after[0])


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    """The path and all under it. A folder that links lead to again is entered once."""
    if not path.is_dir():
        yield path
    elif path.suffix != PARTIAL_ENDING and (real := path.resolve()) not in seen:
        seen.add(real)
        yield path
        for child in filter(_is_wanted, sorted(path.iterdir())):
            if not (child.is_symlink() and real.is_relative_to(child.resolve())):
                yield from _walk(child, seen)


def _is_wanted(path: Path) -> bool:
    return path.exists() and not is_litter(path.name)  # a link to itself or to nothing doesn't
