"""Step 1: store the base encoder's vectors for the public text. Resumes shard by shard."""

import random
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ciyi.encoder.run import base_encoder
from ciyi.files import replacing
from ciyi.text.folding import fold
from ciyi.text.windows import Windows
from tools import public_text

_WINDOWS_PER_SHARD = 2000


def text_windows() -> list[str]:
    windows: set[str] = set()
    for source in public_text.SOURCES:
        for line in public_text.lines(source):
            if not public_text.is_held_out(line):
                text = fold(line)
                windows.update(text[start:end] for start, end, _ in Windows(text))
    ordered = sorted(window for window in windows if len(window) >= 4)
    random.Random(0).shuffle(ordered)
    return ordered


def store_vectors(windows: Sequence[str], path: Path) -> None:
    """The windows, and a half-precision row for each of their characters in turn."""
    vectors = base_encoder().encode(windows)
    rows = np.concatenate([vectors[window] for window in windows]).astype(np.float16)
    with replacing(path) as draft:
        np.savez(draft, windows=np.array(windows), vectors=rows)


def main(work: Path) -> None:
    windows = text_windows()
    for start in range(0, len(windows), _WINDOWS_PER_SHARD):
        path = work / f"text-{start // _WINDOWS_PER_SHARD:03}.npz"
        if not path.exists():
            store_vectors(windows[start : start + _WINDOWS_PER_SHARD], path)
            print(f"{start + _WINDOWS_PER_SHARD:,} of {len(windows):,} windows", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
