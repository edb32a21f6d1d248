"""A model as a folder of JSON and safetensors: written atomically, and checked when read."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from ciyi.errors import CiyiError
from ciyi.files import beside
from ciyi.formats.writers import json_bytes
from ciyi.methods import method_class
from ciyi.methods.interface import Method
from ciyi.records import Entry, Sense, Weights

FORMAT_VERSION = 1
MANIFEST = "model.json"

_KIND = "ciyi model"
_SHARED = "shared.safetensors"
_DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_MEND = "Copy the whole folder again, or train the model again."

Shards = Mapping[str, Mapping[str, Entry]]  # a shard's name -> its entries, by folded word


class StoredModel(Mapping[str, Entry]):
    """A model folder's entries by folded word. Each shard is read when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shards: dict[str, dict[str, tuple[dict[str, Any], Weights]]] = {}
        self._entries: dict[str, Entry] = {}
        manifest = _read_manifest(folder)
        try:
            self._digests: dict[str, str] = dict(manifest["sha256"])
            self._shard_of = {k: name for name, keys in manifest["shards"].items() for k in keys}
            self.ambiguous = frozenset[str](manifest["ambiguous"])
            name, settings = manifest["method"], dict(manifest["settings"])
            self.method = method_class(name).restore(name, settings, self._weights(_SHARED))
        except (AttributeError, KeyError, TypeError, ValueError):
            raise CiyiError(f"{folder / MANIFEST} is damaged. {_MEND}") from None

    def __getitem__(self, key: str) -> Entry:
        if key not in self._entries:
            self._entries[key] = _entry(*self._shard(self._shard_of[key])[key])
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._shard_of)

    def __len__(self) -> int:
        return len(self._shard_of)

    def shard(self, name: str) -> dict[str, Entry]:
        return {key: self[key] for key in self._shard(name)}

    def _shard(self, name: str) -> dict[str, tuple[dict[str, Any], Weights]]:
        if name not in self._shards:
            records = json.loads(self._checked(f"{name}.json"))
            heads: list[Weights] = [{} for _ in records]
            for label, array in self._weights(f"{name}.safetensors").items():
                index, _, part = label.partition("/")
                heads[int(index)][part] = array
            self._shards[name] = dict(
                zip(records, zip(records.values(), heads, strict=True), strict=True)
            )
        return self._shards[name]

    def _weights(self, name: str) -> Weights:
        return safetensors.numpy.load(self._checked(name))

    def _checked(self, name: str) -> bytes:
        path = self._folder / Path(name).name
        if not path.is_file():
            raise CiyiError(f"{path} is missing from the model. {_MEND}")
        data = path.read_bytes()
        if _digest(name, data) != self._digests.get(name):
            raise CiyiError(f"{path} is cut off or changed. {_MEND}")
        return data


def write_model(folder: Path, method: Method, shards: Shards) -> None:
    check_replaceable(folder)
    files = {_SHARED: _weights_bytes(method.weights())}
    for name, entries in shards.items():
        files[f"{name}.json"] = json_bytes({key: _record(e) for key, e in entries.items()})
        files[f"{name}.safetensors"] = _weights_bytes(_numbered_heads(entries.values()))
    manifest = {
        "kind": _KIND,
        "format_version": FORMAT_VERSION,
        "method": method.name,
        "settings": method.settings(),
        "sha256": {name: _digest(name, data) for name, data in files.items()},
        "shards": {name: list(entries) for name, entries in shards.items()},
        "ambiguous": [key for part in shards.values() for key, e in part.items() if e.head],
    }
    files[MANIFEST] = json_bytes(manifest, indent=1)
    try:
        _replace_folder(folder.resolve(), files)
    except OSError as error:
        raise CiyiError(
            f"Could not save the model to {folder} ({error.strerror}); nothing there was changed. "
            "Free some space, or choose another folder."
        ) from error


def is_model(folder: Path) -> bool:
    return (folder / MANIFEST).is_file() and _manifest_if_any(folder) is not None


def check_replaceable(folder: Path) -> None:
    """Refuse a place that holds anything but a model's own files."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise CiyiError(f"{folder} is a file. Name a new folder for the model.")
    if folder.resolve() == Path.cwd():
        raise CiyiError("A model can't replace the current folder. Name a new folder for it.")
    manifest = _manifest_if_any(folder) or {}
    own = {MANIFEST, *manifest.get("sha256", ())} if manifest else set()
    if others := sorted({path.name for path in folder.iterdir()} - own - _DESKTOP_LITTER):
        raise CiyiError(
            f"{folder} holds {others[0]}, which is not part of a model, so it won't be replaced. "
            "Name a new folder, or move its other files out."
        )


def _replace_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    with beside(folder) as draft:
        draft.mkdir()
        for name, data in files.items():
            (draft / name).write_bytes(data)
        earlier = draft.with_name(f"{draft.name}.earlier")
        try:
            if folder.exists():
                folder.rename(earlier)
            draft.rename(folder)
        finally:
            if earlier.exists() and not folder.exists():
                earlier.rename(folder)


def _manifest_if_any(folder: Path) -> dict[str, Any] | None:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    return manifest if isinstance(manifest, dict) and manifest.get("kind") == _KIND else None


def _read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        raise CiyiError(f"There is no model at {folder}. Name a folder that `ciyi train` wrote.")
    if not (manifest := _manifest_if_any(folder)):
        raise CiyiError(f"{folder / MANIFEST} is cut off, or is not a ciyi model's. {_MEND}")
    if (version := manifest.get("format_version")) != FORMAT_VERSION:
        raise CiyiError(
            f"{folder} has model format {version}, and this ciyi reads format {FORMAT_VERSION}. "
            "Upgrade ciyi to open a newer model."
        )
    return manifest


def _digest(name: str, data: bytes) -> str:
    if name.endswith(".json"):  # git on Windows may change a stored model's line ends
        data = data.replace(b"\r\n", b"\n")
    return hashlib.sha256(data).hexdigest()


def _weights_bytes(weights: Weights) -> bytes:
    # safetensors writes memory as it lies, so a transposed array would come back scrambled.
    return safetensors.numpy.save({n: np.asarray(a, order="C") for n, a in weights.items()})


def _numbered_heads(entries: Iterable[Entry]) -> Weights:
    return {f"{i}/{part}": a for i, entry in enumerate(entries) for part, a in entry.head.items()}


def _record(entry: Entry) -> dict[str, Any]:
    return {
        "senses": [asdict(sense) for sense in entry.senses],
        "label_counts": entry.label_counts,
        "sharpness": entry.sharpness,
        "corrections": entry.corrections,
    }


def _entry(record: Mapping[str, Any], head: Weights) -> Entry:
    senses = tuple(Sense(**s | {"examples": tuple(s["examples"])}) for s in record["senses"])
    counts = tuple(record["label_counts"])
    return Entry(senses, counts, head, record["sharpness"], record["corrections"])
