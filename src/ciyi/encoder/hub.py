"""Fetch a file from the Hugging Face hub or a mirror, and fail soon where neither answers."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from urllib.parse import urlsplit

from ciyi.errors import CiyiError
from ciyi.progress import notify

SECONDS_TO_ANSWER = 12

_SECONDS_OF_SILENCE = 0.3  # a refusal comes sooner, and then needs no more than its own line
_MEND = (
    "Use --encoder fast, which needs no download, or set HF_ENDPOINT to a mirror, or set "
    "CIYI_ENCODER_DIR to a folder with its model.safetensors and vocab.txt."
)


def fetch(repository: str, revision: str, names: list[str], size: str) -> list[Path]:
    """The files' places in the hub's own cache. List a small one first: it tries the way."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    def download(name: str) -> Path:
        # Without token=False the user's token would go to any HF_ENDPOINT mirror.
        return Path(hf_hub_download(repository, name, revision=revision, token=False))

    cached = [try_to_load_from_cache(repository, name, revision=revision) for name in names]
    if len(found := [Path(path) for path in cached if isinstance(path, str)]) == len(names):
        return found
    failure = f"Could not download the encoder, {repository}"
    if constants.HF_HUB_OFFLINE:
        raise CiyiError(f"{failure}, since HF_HUB_OFFLINE is set. Unset it. Or: {_MEND}")
    host = urlsplit(constants.ENDPOINT).netloc.rpartition("@")[2]  # without any password
    # Xet would fetch a large file from the hub's own servers, past a mirror that names them.
    was_disabled, constants.HF_HUB_DISABLE_XET = constants.HF_HUB_DISABLE_XET, True
    try:
        _try_the_way(
            repository,
            revision,
            names,
            lambda: notify(
                f"Downloading the encoder, {repository} ({size}), from {host}. This happens "
                "once. --encoder fast needs no download."
            ),
        )
        return [download(name) for name in names]
    except Exception as error:  # the hub's HTTP client, and so its errors, vary by version
        raise CiyiError(f"{failure}, from {host} ({_cause(error)}). {_MEND}") from error
    finally:
        constants.HF_HUB_DISABLE_XET = was_disabled


def _try_the_way(
    repository: str, revision: str, names: list[str], announce: Callable[[], None]
) -> None:
    """Ask for the files' headers just once: a download would retry a silent host for minutes."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    def ask(name: str) -> None:
        get_hf_file_metadata(hf_hub_url(repository, name, revision=revision), token=False)

    first, *rest = names
    answer: Future[None] = Future()

    def ask_first() -> None:
        try:
            ask(first)
            answer.set_result(None)
        except Exception as error:
            answer.set_exception(error)

    # A daemon, since no timeout of the client's covers a name server that doesn't answer.
    threading.Thread(target=ask_first, daemon=True).start()
    if not (wait([answer], _SECONDS_OF_SILENCE).done and answer.exception()):
        announce()
    answer.result(SECONDS_TO_ANSWER)
    for name in rest:  # by HF_HUB_ETAG_TIMEOUT, as a mirror may fetch a large file before answering
        ask(name)


def _cause(error: Exception) -> str:
    if "Timeout" in type(error).__name__:
        return "it doesn't answer"
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"it answers with HTTP {status}"
    if isinstance(error, OSError) and error.strerror:  # such as a full disk
        return error.strerror
    return f"{type(error).__name__}; check the network"
