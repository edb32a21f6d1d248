"""Run a step of the build once. Its output is keyed by a hash of its inputs and its code."""

import ast
import hashlib
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]

_UNREAD = {".git", "drafts"}  # folders that no step reads
_PACKAGES = {"recipes": ROOT, "ciyi": ROOT / "src"}


@dataclass(frozen=True)
class Work:
    """A folder with the outputs of steps, which may be deleted at any time."""

    folder: Path

    def run(self, step: Callable[..., None], *inputs: object) -> Path:
        """The folder that `step(folder, *inputs)` has filled.

        An input is a path, which counts by its content, or a plain value. After an interruption
        the step gets the folder as it left it, so that a long one can go on from there.
        """
        parts = [code_digest(step.__module__), *map(self._digest, inputs)]
        key = _hashed(part.encode() for part in parts)[:12]
        return _filled(self.folder / f"{step.__name__}-{key}", step, inputs)

    def pinned(self, name: str, step: Callable[..., None], inputs: Callable[[], tuple]) -> Path:
        """The same for a step that runs again only when its folder, `name`, has been deleted."""
        output = self.folder / name
        return output if output.exists() else _filled(output, step, inputs())

    def _digest(self, value: object) -> str:
        if isinstance(value, tuple):
            return str([*map(self._digest, value)])
        return content_digest(value) if isinstance(value, Path) else repr(value)


def _filled(output: Path, step: Callable[..., None], inputs: tuple) -> Path:
    if not output.exists():
        print(f"{output.name} …", file=sys.stderr, flush=True)
        partial, started = output.with_suffix(".partial"), time.monotonic()
        partial.mkdir(parents=True, exist_ok=True)
        step(partial, *inputs)
        partial.rename(output)
        print(f"  {time.monotonic() - started:.0f} s", file=sys.stderr, flush=True)
    return output


def learned_from(lexicon: Path, labels: Path) -> dict[str, str]:
    """Saved with a build, so that a test can tell when it is stale."""
    folders = [lexicon, *sorted(filter(Path.is_dir, labels.iterdir()))]
    return {folder.name: content_digest(folder) for folder in folders}


def content_digest(path: Path) -> str:
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
    kept = (file for file in files if _UNREAD.isdisjoint(file.relative_to(path).parts))
    return _hashed(file.relative_to(path).as_posix().encode() + _file_digest(file) for file in kept)


def code_digest(module: str) -> str:
    """Of a module, and of every module of ours that it imports, however indirectly."""
    found: set[Path] = set()
    pending = [module]
    while pending:
        if (path := _source(pending.pop())) and path not in found:
            found.add(path)
            pending += _imports(path)
    return _hashed(path.read_bytes() for path in sorted(found))


def _source(module: str) -> Path | None:
    if not (root := _PACKAGES.get(module.partition(".")[0])):
        return None
    stem = root.joinpath(*module.split("."))
    return next(filter(Path.is_file, (stem.with_suffix(".py"), stem / "__init__.py")), None)


def _imports(path: Path) -> Iterable[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def _file_digest(path: Path) -> bytes:
    status = path.stat()
    return _stored_digest(path, status.st_ctime_ns, status.st_size)


@cache
def _stored_digest(path: Path, _changed: int, _size: int) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _hashed(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(hashlib.sha256(part).digest())
    return digest.hexdigest()
