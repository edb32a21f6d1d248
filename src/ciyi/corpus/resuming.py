"""Write a job's output so that an interrupted run goes on where it stopped.

Work in progress is a folder beside the output. Its state names the job, the chunks that are done
and a digest of their input, so a run resumes only where it would have written the same bytes.
"""

import hashlib
import json
import os
import shutil
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ciyi.corpus.items import Item
from ciyi.corpus.job import Job, NumberedChunk, Runner
from ciyi.corpus.reading import PARTIAL_ENDING
from ciyi.errors import CiyiError

FORMAT_VERSION = 1  # any change to the chunks, their digest or the bytes written needs a new number

_OUTPUT, _STATE, _NEXT_STATE, _LOCK = "output", "state.json", "state.next", "lock"

Chunks = Callable[[], Iterator[list[Item]]]  # reads the corpus from its start


def write_resumably(
    place: Path, job: Job, chunks: Chunks, run: Runner, note: Callable[[str], None]
) -> None:
    place = place.resolve()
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
            _write(folder, job, chunks, run, note)
            if place.exists():
                shutil.copymode(place, folder / _OUTPUT)
            (folder / _OUTPUT).replace(place)
            (folder / _STATE).unlink(missing_ok=True)
    finally:
        if (folder / _STATE).exists():
            note(f"The finished work is kept in {folder}. The same command goes on from there.")
        else:
            shutil.rmtree(folder, ignore_errors=True)


def _claim(folder: Path) -> None:
    own = {_OUTPUT, _STATE, _NEXT_STATE, _LOCK}
    if folder.exists() and not (folder.is_dir() and {p.name for p in folder.iterdir()} <= own):
        raise CiyiError(f"{folder} is in the way of the unfinished output. Move it.")
    folder.mkdir(parents=True, exist_ok=True)


def _write(
    folder: Path, job: Job, chunks: Chunks, run: Runner, note: Callable[[str], None]
) -> None:
    state = _saved_state(folder)
    read = _Digested(job, chunks())
    if state and read.skips_to(state):
        note(f"Resuming after {state['items']:,} finished lines.")
    elif state:
        note("The input, the model or an option has changed, so this run starts afresh.")
        (folder / _STATE).unlink()
        state, read = {}, _Digested(job, chunks())
    with (folder / _OUTPUT).open("ab") as file:
        size = file.truncate(state.get("bytes", 0))
        for block in run(job, read):
            size += file.write(block)
            file.flush()
            os.fsync(file.fileno())  # the state must never be ahead of the output
            reached = {"format_version": FORMAT_VERSION, "bytes": size, **read.marks.popleft()}
            (folder / _NEXT_STATE).write_text(json.dumps(reached), encoding="utf-8")
            (folder / _NEXT_STATE).replace(folder / _STATE)


def _saved_state(folder: Path) -> dict[str, Any]:
    """The last checkpoint, or nothing if it or its output didn't survive."""
    try:
        state: dict[str, Any] = json.loads((folder / _STATE).read_bytes())
        if state["format_version"] != FORMAT_VERSION:
            raise CiyiError(f"{folder} is a newer ciyi's run. Upgrade ciyi, or delete it.")
        return state if (folder / _OUTPUT).stat().st_size >= state["bytes"] else {}
    except (FileNotFoundError, KeyError, TypeError, ValueError):
        return {}


class _Digested:
    """Numbers the chunks, and leaves a mark for each with a digest of all that led to it."""

    def __init__(self, job: Job, chunks: Iterator[list[Item]]) -> None:
        self.marks: deque[dict[str, Any]] = deque()
        self._numbered = enumerate(chunks)
        self._items = 0
        shaping = [job.source.digest, job.source.encoding, job.selection, vars(job.layout)]
        self._digest = hashlib.sha256(json.dumps(shaping).encode())

    def __iter__(self) -> Iterator[NumberedChunk]:
        for number, items in self._numbered:
            self._digest.update(json.dumps(items, default=str).encode())
            self._items += len(items)
            digest = self._digest.hexdigest()
            self.marks.append({"chunks": number + 1, "items": self._items, "digest": digest})
            yield number, items

    def skips_to(self, state: dict[str, Any]) -> bool:
        """Read past the finished chunks, and say whether they are still the same."""
        mark = None
        for _ in islice(self, state["chunks"]):
            mark = self.marks.popleft()
        return mark is not None and mark["digest"] == state["digest"]
