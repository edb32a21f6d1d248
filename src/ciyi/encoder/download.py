"""Get bert-base-chinese, and keep its int8 graph in the user's cache."""

import hashlib
import os
import shutil
from pathlib import Path

from platformdirs import user_cache_path

from ciyi.errors import CiyiError
from ciyi.files import beside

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


def base_folder() -> Path:
    """The folder with the graph and the vocabulary, built on first use."""
    cache = Path(os.environ.get("CIYI_CACHE_DIR") or user_cache_path("ciyi", appauthor=False))
    folder = cache / f"base-{SHA256[WEIGHTS][:12]}-{LAYERS}-layers-v{GRAPH_VERSION}"
    if not folder.exists():
        _build(folder)
    return folder


def source_file(name: str) -> Path:
    """One of the encoder's published files, checked against its digest."""
    local = os.environ.get("CIYI_ENCODER_DIR")
    path = Path(local, name) if local else _download(name)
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


def _download(name: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download

    try:
        # Without token=False the user's token would go to any HF_ENDPOINT mirror.
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, token=False))
    except Exception as error:  # the hub's HTTP client, and so its errors, vary by version
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise CiyiError(
            f"Could not download the encoder, {REPOSITORY} ({cause}). Check the network and the "
            "free disk space, set HF_ENDPOINT to a mirror, or set CIYI_ENCODER_DIR to a folder "
            f"with its {WEIGHTS} and {VOCABULARY}. Or use --encoder fast, which needs no download."
        ) from error


def _build(folder: Path) -> None:
    from ciyi.encoder.graph import bert_graph

    vocabulary, weights = source_file(VOCABULARY), source_file(WEIGHTS)
    try:
        with beside(folder) as draft:
            draft.mkdir()
            shutil.copyfile(vocabulary, draft / VOCABULARY)
            (draft / GRAPH).write_bytes(bert_graph(weights, LAYERS))
            draft.rename(folder)
    except OSError as error:
        if not folder.exists():  # otherwise another first run got there, with the same bytes
            raise CiyiError(
                f"Could not write the encoder to {folder.parent} ({error.strerror}). "
                "Free 100 MB there, or set CIYI_CACHE_DIR to another folder."
            ) from error
