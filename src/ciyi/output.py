"""Where results go, in which format, and what they may never replace."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ciyi import ledger
from ciyi.errors import CiyiError
from ciyi.files import beside, keep_as_private, put_in_place
from ciyi.storage import is_model

_STANDARD_INPUT, _STANDARD_OUTPUT = 0, 1
_NOT_TEXT = {"xlsx": "workbook", "apkg": "deck", "epub": "book", "docx": "Word document"}
# Other programs would misread a file with one of these endings, whatever --format says.
_BINDING_ENDINGS = frozenset(
    "csv xlsx xls ods doc docx odt rtf pdf epub mobi apkg png jpg parquet sqlite "  # noqa: SIM905
    "gz bz2 xz zst zip 7z tar".split()
)
# These promise a format too, so they can't stand for the default one.
_FORMAT_ENDINGS = _BINDING_ENDINGS | frozenset(
    "tsv json jsonl conll conllu key html htm xhtml xml svg md tex yaml yml "  # noqa: SIM905
    "srt vtt ass ssa lrc".split()
)


class Destination:
    """A file, which appears only when whole, or a stream such as standard output.

    Make it before the work starts, so that a bad choice costs no time.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None,
        asked_format: str | None,
        formats: Sequence[str],
        inputs: Iterable[Path | None],
        force: bool = False,
    ) -> None:
        """Without `asked_format` the file's ending decides, and then the first of `formats`.

        Without `force`, only a file that is still as ciyi wrote it is replaced.
        """
        name = "-" if path is None else os.fspath(path)
        self.path = None if name == "-" else Path(name)
        self.format = _chosen_format(name, asked_format, formats)
        self._force = force
        if self.path and _is_same_file(self.path, _STANDARD_OUTPUT):
            self.path = None  # as for /dev/stdout: the shell has chosen whether to append
        if (kind := _NOT_TEXT.get(self.format)) and self.is_terminal:
            raise CiyiError(f"A {kind} can't be shown here. Write it with -o FILE.{self.format}.")
        if self.path and is_model(self.path.parent):
            raise CiyiError(f"{name} is inside a model's folder. Write it elsewhere.")
        sources: list[Path | int] = [_STANDARD_INPUT, *(one for one in inputs if one)]
        for source in sources:
            if _is_same_file(self.path or _STANDARD_OUTPUT, source):
                raise CiyiError(
                    f"{self.path or 'The output'} is also an input. Write to another file."
                )
        self._refuse_if_edited()

    @property
    def is_file(self) -> bool:
        """Not standard output, a device, a pipe, or a file that the shell has opened."""
        if self.path is None or self.path.parent.resolve() == Path("/dev/fd").resolve():
            return False
        if self.path.is_symlink() and self.path.parent == Path("/dev"):  # /dev/stderr
            return False
        return self.path.is_file() or not self.path.exists()

    @property
    def is_terminal(self) -> bool:
        return self.path is None and sys.stdout.isatty()

    def write(self, blocks: Iterable[bytes | str]) -> None:
        """Text is for people, and follows a terminal's encoding. All else is UTF-8."""
        if self.path is None:
            show(blocks)
            return
        with self.draft() as draft, draft.open("ab") as file:
            file.writelines(b.encode() if isinstance(b, str) else b for b in blocks)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A path to write, which becomes the result only if the block ends well."""
        assert self.path is not None
        if not self.is_file:
            yield self.path
            return
        with beside(self.path.resolve()) as draft:
            keep_as_private(draft, self.path)
            yield draft
            self.take(draft)

    def take(self, draft: Path) -> None:
        """Make a finished file on the same disk the result."""
        assert self.path is not None
        self._refuse_if_edited()  # again, since the work may have taken hours
        ledger.record(draft, self.path)
        put_in_place(draft, self.path.resolve())

    def _refuse_if_edited(self) -> None:
        if self.path and self.is_file and not self._force:
            ledger.refuse_if_edited(self.path)


def show(blocks: Iterable[bytes | str]) -> None:
    """Write each block to standard output as it comes."""
    for block in blocks:
        try:
            if not hasattr(sys.stdout, "buffer"):  # a notebook's takes only text
                sys.stdout.write(block if isinstance(block, str) else block.decode())
            elif isinstance(block, str) and sys.stdout.isatty():
                sys.stdout.write(block)
            else:
                sys.stdout.flush()
                sys.stdout.buffer.write(block.encode() if isinstance(block, str) else block)
            sys.stdout.flush()
        except OSError as error:
            # Python flushes again as it exits, and would report the same failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if isinstance(error, BrokenPipeError):  # the reader has all that it wants
                return
            raise


def _chosen_format(name: str, asked: str | None, formats: Sequence[str]) -> str:
    listed = f"The formats are {', '.join(dict.fromkeys(formats))}."
    if name != "-" and (name.endswith(("/", os.sep)) or Path(name).is_dir()):
        raise CiyiError(f"{name} is a folder. Name a file to write. {listed}")
    if asked and asked not in formats:
        raise CiyiError(f"There is no format “{asked}” here. {listed}")
    ending = Path(name).suffix.lower().lstrip(".")
    if ending in {"json", "ndjson"} and ending not in formats:
        ending = "jsonl"
    chosen = asked or (ending if ending in formats else formats[0])
    if ending != chosen and ending in (_BINDING_ENDINGS if asked else _FORMAT_ENDINGS):
        raise CiyiError(f"{name} would hold {chosen}, not {ending}. Change its ending. {listed}")
    return chosen


def _is_same_file(first: Path | int, second: Path | int) -> bool:
    """Of two paths or descriptors. A terminal or a socket may well be read and written at once."""
    try:
        one, other = os.stat(first), os.stat(second)  # noqa: PTH116 - takes descriptors too
    except OSError:
        return False
    return stat.S_ISREG(one.st_mode) and os.path.samestat(one, other)
