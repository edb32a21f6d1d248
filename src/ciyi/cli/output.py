"""Where a command's results go, and in which format."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ciyi.errors import CiyiError
from ciyi.files import replacing
from ciyi.storage import is_model

_BINDING_ENDINGS = {"csv", "xlsx", "xls", "gz", "zip"}  # other programs would misread such a file


class Destination:
    """A file, which appears only when whole, or standard output.

    Make it before the work starts, so that a bad choice costs no time.
    """

    def __init__(
        self,
        path: Path | None,
        asked_format: str | None,
        formats: Sequence[str],
        inputs: Iterable[Path | None],
    ) -> None:
        """Without `asked_format` the file's ending decides, and then the first of `formats`."""
        self.path = None if path == Path("-") else path
        ending = self.path.suffix.lower().lstrip(".") if self.path else ""
        if ending == "json" and ending not in formats:
            ending = "jsonl"
        self.format = asked_format or (ending if ending in formats else formats[0])
        if ending in _BINDING_ENDINGS and ending != self.format:
            raise CiyiError(f"{path} would hold {self.format}, not {ending}. Change its ending.")
        if self.format == "xlsx" and self.is_terminal:
            raise CiyiError("A workbook can't be shown here. Write it with -o FILE.xlsx.")
        if self.path and self.path.is_dir():
            raise CiyiError(f"{path} is a folder. Name a file to write.")
        if self.path and is_model(self.path.parent):
            raise CiyiError(f"{path} is inside a model's folder. Write it elsewhere.")
        if self.path and self.path.is_file():
            for source in filter(None, inputs):
                if source.exists() and source.samefile(self.path):
                    raise CiyiError(f"{path} is also an input. Write to another file.")

    @property
    def is_file(self) -> bool:
        """Not standard output, a device or a pipe."""
        return self.path is not None and (self.path.is_file() or not self.path.exists())

    @property
    def is_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    def write(self, blocks: Iterable[bytes | str]) -> None:
        """Text is for people, and follows a terminal's encoding. All else is UTF-8."""
        if self.path is None:
            self._write_to_standard_output(blocks)
            return
        with replacing(self.path) as draft, draft.open("wb") as file:
            file.writelines(b.encode() if isinstance(b, str) else b for b in blocks)

    def _write_to_standard_output(self, blocks: Iterable[bytes | str]) -> None:
        for block in blocks:
            try:
                if isinstance(block, str) and self.is_terminal:
                    sys.stdout.write(block)
                else:
                    sys.stdout.buffer.write(block.encode() if isinstance(block, str) else block)
                sys.stdout.flush()
            except OSError as error:
                # Python flushes again as it exits, and would report the same failure.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                if isinstance(error, BrokenPipeError):  # the reader has all that it wants
                    return
                raise
