"""Write beside the final place and then rename, so that a failure leaves earlier files whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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
    if place.exists() and not place.is_file():  # /dev/stdout, a named pipe
        yield place
        return
    place = place.resolve()
    with beside(place) as draft:
        yield draft
        if place.exists():
            shutil.copymode(place, draft)
        draft.replace(place)
