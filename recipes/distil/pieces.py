"""The student's vocabulary: the teacher's pieces that folded text can use, and their embeddings."""

from pathlib import Path

import numpy as np
from safetensors import safe_open

from ciyi.encoder import download
from ciyi.text.folding import fold
from recipes.distil.shards import HINTS, PIECES, read_windows

_SPECIAL = ("[CLS]", "[SEP]", "[UNK]")


def choose_pieces(output: Path, snapshot: Path) -> None:
    # Folding keeps a few characters only in some contexts, so those are known by the text.
    seen = {character for window in read_windows(snapshot) for character in window}
    pieces = download.source_file(download.VOCABULARY).read_bytes().decode().split("\n")
    kept = [n for n, piece in enumerate(pieces) if piece in seen or _is_usable(piece)]
    with safe_open(download.source_file(download.WEIGHTS), "numpy") as weights:
        hints = weights.get_tensor("bert.embeddings.word_embeddings.weight")[kept]
    (output / PIECES).write_bytes("\n".join(pieces[n] for n in kept).encode())
    np.save(output / HINTS, (hints - hints.mean(axis=0)) / hints.std())


def _is_usable(piece: str) -> bool:
    stem = piece.removeprefix("##")
    if stem.isascii() and stem.isalnum():
        return len(stem) <= 2 or (piece == stem and stem.isalpha())
    return piece in _SPECIAL or (len(piece) == 1 and fold(piece) == piece)
