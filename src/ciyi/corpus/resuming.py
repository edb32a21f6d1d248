"""Write a job's output so that an interrupted run goes on where it stopped.

Work in progress is a folder beside the output. Its state names the job, the chunks that are done,
a digest of their input and a checksum of their output, so a run resumes only where it would have
written the same bytes.
"""

import hashlib
import json
import os
import shutil
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ciyi.corpus.folders import PARTIAL_ENDING
from ciyi.corpus.items import Item
from ciyi.corpus.job import Job, NumberedChunk, Runner
from ciyi.corpus.model_source import differences
from ciyi.errors import CiyiError
from ciyi.files import keep_as_private
from ciyi.output import Destination
from ciyi.progress import notify

FORMAT_VERSION = 2  # of the state's fields; a change to the output shows in its fingerprint

_OUTPUT, _STATE, _NEXT_STATE, _LOCK = "output", "state.json", "state.next", "lock"

Chunks = Callable[[], Iterator[list[Item]]]  # reads the corpus from its start


def write_resumably(destination: Destination, job: Job, chunks: Chunks, run: Runner) -> None:
    assert destination.path is not None
    place = destination.path.resolve()
    folder = place.with_name(place.name + PARTIAL_ENDING)
    _claim(folder)
    try:
        lock = FileLock(folder / _LOCK).acquire(timeout=0)
    except Timeout:
        raise CiyiError(
            f"Another run is writing {place}. Wait for it, or write elsewhere."
        ) from None
    try:
        with lock:
            keep_as_private(folder / _OUTPUT, place)
            _write(folder, job, chunks, run)
            destination.take(folder / _OUTPUT)
            (folder / _STATE).unlink(missing_ok=True)
    finally:
        if (folder / _STATE).exists():
            notify(f"The finished work is kept in {folder}. The same command goes on from there.")
        else:
            shutil.rmtree(folder, ignore_errors=True)


def _claim(folder: Path) -> None:
    own = {_OUTPUT, _STATE, _NEXT_STATE, _LOCK}
    if folder.exists() and not (folder.is_dir() and {p.name for p in folder.iterdir()} <= own):
        raise CiyiError(f"{folder} is in the way of the unfinished output. Move it.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def _write(folder: Path, job: Job, chunks: Chunks, run: Runner) -> None:
    fingerprint, read = job.source.fingerprint(), _Digested(job, chunks())
    state: dict[str, Any] = {"bytes": 0, "crc32": 0}
    try:
        if (folder / _STATE).exists():
            state = _resumed(folder, fingerprint, read)
            notify(f"Resuming after {state['items']:,} finished lines.")
    except _CannotResume as cause:
        notify(f"{cause}, so this run starts afresh.")
        (folder / _STATE).unlink()
        read = _Digested(job, chunks())
    state |= {"format_version": FORMAT_VERSION, "fingerprint": fingerprint}
    with (folder / _OUTPUT).open("ab") as file:
        file.truncate(state["bytes"])
        for block in run(job, read):
            state["bytes"] += file.write(block)
            file.flush()
            os.fsync(file.fileno())  # the state must never be ahead of the output
            state |= {"crc32": zlib.crc32(block, state["crc32"]), **read.marks.popleft()}
            (folder / _NEXT_STATE).write_text(json.dumps(state), encoding="utf-8")
            (folder / _NEXT_STATE).replace(folder / _STATE)


class _CannotResume(Exception):
    """The message says why."""


def _resumed(folder: Path, fingerprint: dict[str, str], read: "_Digested") -> dict[str, Any]:
    """The last checkpoint, with `read` moved on to it."""
    damaged = _CannotResume("The unfinished output is damaged")
    try:
        state: dict[str, Any] = json.loads((folder / _STATE).read_bytes())
        if state["format_version"] > FORMAT_VERSION:
            raise CiyiError(f"{folder} is a newer ciyi's run. Upgrade ciyi, or delete it.")
        if state["format_version"] < FORMAT_VERSION:
            raise _CannotResume("An earlier ciyi, whose results differ, began this output")
        if changed := differences(fingerprint, dict(state["fingerprint"])):
            raise _CannotResume(f"The {changed} changed")
        if _checksum(folder / _OUTPUT, state["bytes"]) != state["crc32"]:
            raise damaged
        mark = {"chunks": int(state["chunks"]), "items": state["items"], "digest": state["digest"]}
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        raise damaged from None
    if not read.skips_to(mark):
        raise _CannotResume("The input or an option has changed")
    return state


def _checksum(path: Path, size: int) -> int | None:
    """Of the file's first `size` bytes, if it has as many."""
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(min(size, 1 << 20)):
            checksum, size = zlib.crc32(block, checksum), size - len(block)
    return None if size else checksum


class _Digested:
    """Numbers the chunks, and leaves a mark for each with a digest of all that led to it."""

    def __init__(self, job: Job, chunks: Iterator[list[Item]]) -> None:
        self.marks: deque[dict[str, Any]] = deque()
        self._numbered = enumerate(chunks)
        self._items = 0
        self._digest = hashlib.sha256(ascii((job.source.encoding, job.view, job.layout)).encode())

    def __iter__(self) -> Iterator[NumberedChunk]:
        for number, items in self._numbered:
            self._digest.update(json.dumps(items, default=str).encode())
            self._items += len(items)
            digest = self._digest.hexdigest()
            self.marks.append({"chunks": number + 1, "items": self._items, "digest": digest})
            yield number, items

    def skips_to(self, mark: dict[str, Any]) -> bool:
        """Read past the finished chunks, and say whether they are still the same."""
        reached = None
        for _ in islice(self, max(0, mark["chunks"])):
            reached = self.marks.popleft()
        return reached == mark
