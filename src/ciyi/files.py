"""Write beside the final place and then rename, so that a failure leaves earlier files whole."""

import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return Path(os.environ.get("CIYI_CACHE_DIR") or user_cache_path("ciyi", appauthor=False))


@contextmanager
def beside(place: Path) -> Iterator[Path]:
    """A free path on the same disk as `place`. Whatever is left there is removed afterwards."""
    place.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".ciyi-", dir=place.parent))
    try:
        yield scratch / place.name
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def replacing(place: Path) -> Iterator[Path]:
    """A path to write, which takes the file's place only if the block ends well."""
    place = place.resolve()
    with beside(place) as draft:
        keep_as_private(draft, place)
        yield draft
        put_in_place(draft, place)


def keep_as_private(draft: Path, place: Path) -> None:
    """Let no one read `draft` who can't read the file that it will replace."""
    if place.exists():
        mode = stat.S_IMODE(place.stat().st_mode) | stat.S_IRUSR | stat.S_IWUSR
        draft.touch(mode)
        draft.chmod(mode)  # it may be there from an earlier run


def put_in_place(draft: Path, place: Path) -> None:
    if place.exists():
        shutil.copymode(place, draft)
    draft.replace(place)
