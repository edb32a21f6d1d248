"""The built-in model: the lexicon's text, joined word by word with one encoder's heads."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from pathlib import Path

import safetensors.numpy

from ciyi.formats.writers import json_bytes
from ciyi.lexicon.builtin import BuiltInText
from ciyi.lexicon.layers import Lexicon
from ciyi.methods.contextual import SHARED, Contextual, built_in_folder, shipped_weights
from ciyi.records import Entry, Weights
from ciyi.storage.folder import MANIFEST

_HEADS = "heads.safetensors"


def read_built_in(text: BuiltInText, encoder: str) -> tuple[Contextual, Lexicon]:
    method = Contextual(encoder, shipped_weights(encoder, text.folder))
    ambiguous = frozenset(w for w, n in zip(text.words, text.sense_counts, strict=True) if n > 1)
    return method, Lexicon(_Entries(text, encoder), ambiguous, splits=text.splits)


def write_built_in(
    root: Path, method: Contextual, heads: Weights, made_from: Mapping[str, str]
) -> None:
    """Beside the text in `root`, `heads` has a row for each sense of its ambiguous words."""
    folder = built_in_folder(method.encoder_name, root)
    folder.mkdir(exist_ok=True)
    for name, weights in {SHARED: method.weights(), _HEADS: heads}.items():
        (folder / name).write_bytes(safetensors.numpy.save(weights))
    files = [folder / SHARED, folder / _HEADS, *sorted(filter(Path.is_file, root.iterdir()))]
    digests = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    manifest = {"settings": method.settings(), "sha256": digests, "made_from": dict(made_from)}
    (folder / MANIFEST).write_bytes(json_bytes(manifest, indent=1))


class _Entries(Mapping[str, Entry]):
    def __init__(self, text: BuiltInText, encoder: str) -> None:
        self._text, self._encoder = text, encoder
        self._first_rows = list(accumulate((n * (n > 1) for n in text.sense_counts), initial=0))
        self._met: dict[str, Entry] = {}

    def __reduce__(self) -> tuple[type, tuple[BuiltInText, str]]:
        return _Entries, (self._text, self._encoder)

    def __getitem__(self, key: str) -> Entry:
        if key not in self._met:
            position, senses = self._text.position_of[key], self._text.senses(key)
            rows = slice(*self._first_rows[position : position + 2])
            head = {part: array[rows] for part, array in self._heads.items()}
            self._met[key] = Entry(senses, (0,) * len(senses), head if len(senses) > 1 else {})
        return self._met[key]

    def __contains__(self, key: object) -> bool:
        return key in self._text.position_of

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.words)

    def __len__(self) -> int:
        return len(self._text.words)

    @cached_property
    def _heads(self) -> Weights:
        folder = built_in_folder(self._encoder, self._text.folder)
        return safetensors.numpy.load_file(folder / _HEADS)
