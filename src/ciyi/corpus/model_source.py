"""A model by its files, so that a worker or a resumed run can load it and know it for the same."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Self

from ciyi import api
from ciyi.encoder.runtime import runtime
from ciyi.formats.sources import PathLike
from ciyi.lexicon.dictionary import default_dictionary
from ciyi.methods.contextual import built_in_folder
from ciyi.model import Model
from ciyi.progress import Progress, silent
from ciyi.storage import MANIFEST


@dataclass(frozen=True)
class ModelSource:
    folder: Path | None
    lexicons: tuple[Path, ...]
    dictionary: Path | None
    encoder: str | None
    encoding: str | None
    digest: str  # of what the files held
    progress: Progress = field(default=silent, compare=False)

    @classmethod
    def of(
        cls,
        folder: PathLike | None,
        lexicons: Iterable[PathLike],
        encoder: str | None,
        encoding: str | None,
        progress: Progress = silent,
        dictionary: PathLike | None = None,
    ) -> Self:
        model, paths = None if folder is None else Path(folder), tuple(map(Path, lexicons))
        meanings = None if dictionary is None else Path(dictionary)
        digest = _files_digest(model, paths, encoder) + _digest(filter(None, [meanings]))
        return cls(model, paths, meanings, encoder, encoding, digest, progress)

    @lru_cache(maxsize=2)  # noqa: B019 - a worker keeps its model between chunks
    def load(self) -> Model:
        return api.load(
            self.folder,
            lexicon=list(self.lexicons) or None,
            dictionary=self.dictionary,
            encoder=self.encoder,
            encoding=self.encoding,
            progress=self.progress,
        )

    def for_a_worker(self) -> Self:
        return replace(
            self,
            folder=self.folder and self.folder.absolute(),
            lexicons=tuple(path.absolute() for path in self.lexicons),
            dictionary=self.dictionary and self.dictionary.absolute(),
            progress=silent,
        )

    def fingerprint(self) -> dict[str, str]:
        """All that shapes this model's answers on this machine, by the name that users know."""
        files = _files_digest(self.folder, self.lexicons, self.encoder)
        dictionary = _digest([self.dictionary or default_dictionary().path])
        return {"model or lexicon": files, "dictionary": dictionary, **_software()}


def differences(ours: dict[str, str], theirs: dict[str, str]) -> str:
    """The names of what two fingerprints disagree on."""
    return " and ".join(name for name in ours if ours[name] != theirs.get(name))


def _files_digest(folder: Path | None, lexicons: Iterable[Path], encoder: str | None) -> str:
    # A manifest holds the digests of its model's other files.
    return _digest([(folder or built_in_folder(encoder or "base")) / MANIFEST, *lexicons])


@cache
def _software() -> dict[str, str]:
    from importlib.metadata import version

    # The code itself, since an install from git changes under one version number.
    code = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return {
        "version of ciyi": _digest(code),
        "version of onnxruntime": runtime().__version__,  # its rounding moves about 1% of tags
        **{f"version of {name}": version(name) for name in ("opencc", "pypinyin", "rjieba")},
    }


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()
