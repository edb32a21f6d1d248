"""A model as a folder of JSON and safetensors: written atomically, and checked when read."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from ciyi.errors import CiyiError
from ciyi.files import beside
from ciyi.formats.writers import json_bytes
from ciyi.lexicon.layers import Lexicon
from ciyi.methods import method_class
from ciyi.methods.contextual import SHARED
from ciyi.records import Entry, Sense, Weights
from ciyi.storage import format_1
from ciyi.tagging.method import Method

FORMAT_VERSION = 2
MANIFEST = "model.json"

_KIND = "ciyi model"
_WORDS, _HEADS = "words.json", "words.safetensors"
_DESKTOP_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}
_MEND = "Copy the whole folder again, or train the model again."


def read_model(folder: Path) -> tuple[Method, Lexicon]:
    manifest = _read_manifest(folder)

    def checked(name: str) -> bytes:
        path = folder / Path(name).name
        if not path.is_file():
            raise CiyiError(f"{path} is missing from the model. {_MEND}")
        data = path.read_bytes()
        if _digest(name, data) != manifest["sha256"].get(name):
            raise CiyiError(f"{path} is cut off or changed. {_MEND}")
        return data

    try:
        name, settings = manifest["method"], dict(manifest["settings"])
        weights = safetensors.numpy.load(checked(SHARED))
        entries = _entries(json.loads(checked(_WORDS)), safetensors.numpy.load(checked(_HEADS)))
        if manifest["format_version"] == 1:
            settings, weights = (
                format_1.settings(settings),
                format_1.weights(name, settings, weights),
            )
            manifest |= {"own": format_1.own_words(entries), "readings": {}}
        lexicon = Lexicon().with_entries(entries, manifest["own"], manifest["readings"])
        return method_class(name).restore(name, settings, weights), lexicon
    except (AttributeError, KeyError, TypeError, ValueError):
        raise CiyiError(f"{folder / MANIFEST} is damaged. {_MEND}") from None


def write_model(folder: Path, method: Method, lexicon: Lexicon) -> None:
    check_replaceable(folder)
    files = {
        SHARED: _weights_bytes(method.weights()),
        _WORDS: json_bytes({key: _record(entry) for key, entry in lexicon.entries.items()}),
        _HEADS: _weights_bytes(_numbered_heads(lexicon.entries.values())),
    }
    manifest = {
        "kind": _KIND,
        "format_version": FORMAT_VERSION,
        "method": method.name,
        "settings": method.settings(),
        "sha256": {name: _digest(name, data) for name, data in files.items()},
        "own": sorted(lexicon.own),
        "readings": dict(lexicon.readings),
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
    if (version := manifest.get("format_version")) not in range(1, FORMAT_VERSION + 1):
        raise CiyiError(
            f"{folder} has model format {version}, and this ciyi reads up to {FORMAT_VERSION}. "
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


def _entries(records: Mapping[str, Any], numbered_heads: Weights) -> dict[str, Entry]:
    heads: list[Weights] = [{} for _ in records]
    for label, array in numbered_heads.items():
        index, _, part = label.partition("/")
        heads[int(index)][part] = array
    return dict(zip(records, map(_entry, records.values(), heads), strict=True))


def _entry(record: Mapping[str, Any], head: Weights) -> Entry:
    senses = tuple(Sense(**s | {"examples": tuple(s["examples"])}) for s in record["senses"])
    counts = tuple(record["label_counts"])
    return Entry(senses, counts, head, record["sharpness"], record["corrections"])
