"""Step 1: store the base encoder's vectors for the lexicon and the public text.

python -m tools.distil.teacher WORK [WINDOWS]. It resumes shard by shard.
"""

import random
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks import public_text
from ciyi.encoder.run import Encoder, base_encoder
from ciyi.files import replacing
from ciyi.methods.gloss import gloss_window
from ciyi.progress import chunks
from ciyi.text.folding import fold
from ciyi.text.line import Line, Span
from ciyi.text.targets import locate
from ciyi.text.windows import Windows
from recipes.wordlist.files import lexicon_files, read_words
from tools.vector_cache import CachedEncoder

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


def lexicon_windows() -> list[str]:
    """The examples and glosses of ambiguous words: the student must encode both kinds."""
    words = (senses for path in lexicon_files() for senses in read_words(path).values())
    senses = [sense for senses in words if len(senses) > 1 for sense in senses]
    targets = [locate(example) for sense in senses for example in sense.examples]
    examples = [Span(Line(text), start, end).context().window for text, start, end in targets]
    return list(dict.fromkeys([*examples, *map(gloss_window, senses)]))


def store_vectors(name: str, windows: Sequence[str], encoder: Encoder, work: Path) -> None:
    """Shards of windows, with a half-precision row for each of their characters in turn."""
    for number, shard in enumerate(chunks(windows, _WINDOWS_PER_SHARD)):
        path = work / f"{name}-{number:03}.npz"
        if not path.exists():
            vectors = encoder.encode(shard)
            rows = np.concatenate([vectors[window] for window in shard]).astype(np.float16)
            with replacing(path) as draft:
                np.savez(draft, windows=np.array(shard), vectors=rows)
            print(path, flush=True)


if __name__ == "__main__":
    work, most = Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None
    store_vectors("lexicon", lexicon_windows(), CachedEncoder(), work)
    store_vectors("text", text_windows()[:most], base_encoder(), work)
