"""Get bert-base-chinese, and keep its int8 graph in the user's cache."""

import hashlib
import mmap
import os
from pathlib import Path

import numpy as np

from ciyi.errors import CiyiError
from ciyi.files import cache_folder, replacing
from ciyi.progress import notify

REPOSITORY = "google-bert/bert-base-chinese"
REVISION = "8f23c25b06e129b6c986331a13d8d025a92cf0ea"
WEIGHTS, VOCABULARY, GRAPH = "model.safetensors", "vocab.txt", "graph.onnx"
SHA256 = {
    VOCABULARY: "45bbac6b341c319adc98a532532882e91a9cefc0329aa57bac9ae761c27b291c",
    WEIGHTS: "3404a1ffd8da507042e8161013ba2a4fc49858b4e3f8fbf5ce5724f94883aec3",
}

# Recorded in every model. Any change to the graph's arithmetic needs a new number.
GRAPH_VERSION = 1
LAYERS = 9  # of 12: cross-validation on SemEval's training file gains nothing from the rest
FOLDER_NAME = f"base-{SHA256[WEIGHTS][:12]}-{LAYERS}-layers-v{GRAPH_VERSION}"

_CHECKSUM = "checksum"
# For a cache that has no such file. Another version of onnx may write other bytes.
_USUAL_CHECKSUM = "f309d8c67bea9c77ade885ae9ede0dff6e5d35224567eaea68d1cd04494aebc4"


def base_folder() -> Path:
    """The folder with the graph and the vocabulary: built on first use, and again if damaged."""
    folder = cache_folder() / FOLDER_NAME
    if not _is_whole(folder):
        if (folder / GRAPH).exists():
            notify(f"The encoder in {folder} is damaged, so it is being built again.")
        _build(folder)
    return folder


def source_file(name: str) -> Path:
    """One of the encoder's published files, checked against its digest."""
    local = os.environ.get("CIYI_ENCODER_DIR")
    path = Path(local, name) if local else _downloaded(name)
    if not path.is_file():
        raise CiyiError(
            f"CIYI_ENCODER_DIR has no {name}. Copy it to {local} from {REPOSITORY}, "
            "or unset the variable to download it."
        )
    with path.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != SHA256[name]:
            raise CiyiError(
                f"{path.resolve()} fails its SHA-256 check: it is cut off, or is not from "
                f"{REPOSITORY} at {REVISION[:7]}. Delete it and fetch it again."
            )
    return path


def _downloaded(name: str) -> Path:
    from ciyi.encoder.hub import fetch

    names = [VOCABULARY, WEIGHTS]
    return fetch(REPOSITORY, REVISION, names, "412 MB")[names.index(name)]


def _is_whole(folder: Path) -> bool:
    try:
        recorded = folder / _CHECKSUM
        expected = recorded.read_text("ascii") if recorded.exists() else _USUAL_CHECKSUM
        vocabulary = hashlib.sha256((folder / VOCABULARY).read_bytes()).hexdigest()
        with (
            (folder / GRAPH).open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as graph,
        ):
            return vocabulary == SHA256[VOCABULARY] and _checksum(graph) == expected
    except (FileNotFoundError, NotADirectoryError, ValueError):  # an empty file can't be mapped
        return False


def _checksum(graph: bytes | mmap.mmap) -> str:
    """Sums of 8-byte words, hashed. Every start pays for this, and a whole SHA-256 is slower."""
    words = len(graph) // 8
    starts = np.arange(0, words, 512)  # a sum for each disk block, so that their order counts
    sums = np.add.reduceat(np.frombuffer(graph, "<u8", words), starts)
    return hashlib.sha256(sums.tobytes() + graph[8 * words :]).hexdigest()


def _build(folder: Path) -> None:
    vocabulary, weights = source_file(VOCABULARY), source_file(WEIGHTS)
    from ciyi.encoder.graph import bert_graph

    graph = bert_graph(weights, LAYERS)
    # The graph goes last, so that another first run never takes an unfinished folder for damaged.
    files = {
        VOCABULARY: vocabulary.read_bytes(),
        _CHECKSUM: _checksum(graph).encode(),
        GRAPH: graph,
    }
    try:
        for name, content in files.items():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
    except OSError as error:
        if not _is_whole(folder):  # otherwise another first run got there
            raise CiyiError(
                f"Could not write the encoder to {folder.parent} ({error.strerror}). "
                "Free 100 MB there, or set CIYI_CACHE_DIR to another folder."
            ) from error
