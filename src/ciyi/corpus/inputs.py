"""What a run reads: files, a text in memory, or standard input."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import cast

from ciyi import ledger
from ciyi.corpus.folders import corpus_files
from ciyi.corpus.items import Item
from ciyi.corpus.reading import Reader, text_lines
from ciyi.errors import CiyiError
from ciyi.formats.documents import DOCUMENT_KINDS, open_document
from ciyi.progress import Progress, notify, silent

# How results begin. This knows those that the ledger can't: piped to a file, moved or filled in.
_RESULT = re.compile(
    r"""(file[,\t])?line[,\t](place[,\t])?start[,\t]end[,\t]text[,\t]word[,\t]sense[,\t]  # tag
    | (file[,\t])?line[,\t](place[,\t])?text[,\t]pinyin\r?\n
    | \{("file":\ ".*",\ )?"line":\ \d+,\ ("place":\ \{.*\},\ )?"text":\ ".*",
      \ "(words|syllables)":\ \[
    | word[,\t]sense[,\t]pinyin[,\t]en[,\t]gloss[,\t]count[,\t]  # vocabulary
    | \{"word":\ .*,\ "count":\ \d+,\ "rank":
    | \{.*,\ "ciyi":\ \[ | .*[,\t]ciyi\r?\n
    | \S+\ \ +(\S+:)?\d+–\d+\ \ .*\ \ [01]\.\d\d(\ \ (chapter|cue)\ .*)?\r?\n
    | sense[,\t]left[,\t]word[,\t]right[,\t] | id[,\t]in_context[,\t]sense[,\t]  # concordance
    | [\d,]+\ uses?\ in\ [\d,]+\ characters\r?\n
    | <!doctype\ html>(?s:.*):\ (concordance|groups\ of\ uses)</title>
    | .+:\ [\d,]+\ uses?\ in\ \d+\ groups?\r?\n | word[,\t].*[,\t]uses[,\t]matches[,\t]  # discover
    """,
    re.VERBOSE,
)
_OPENING_BYTES = 2048


class Corpus:
    """The files that `inputs` stand for; without any, `text`, or else standard input."""

    def __init__(
        self, inputs: Sequence[str] | None, reader: Reader, text: str | None = None
    ) -> None:
        given = [] if inputs in (None, ["-"]) else list(inputs or ())
        found, named = corpus_files(given), [*map(Path, given)]
        self.files = _without_results(found, {path.resolve() for path in named})
        self.is_several = len(given) > 1 or found != named
        self.is_repeatable = bool(self.files) and all(path.is_file() for path in self.files)
        self.lines = None if text is None else text_lines(text)
        self.reader = reader

    @property
    def format(self) -> str | None:
        """The input's format, where an option or the first file's ending gives it."""
        return self.reader.format_of(next(iter(self.files), None))

    @property
    def has_documents(self) -> bool:
        return not DOCUMENT_KINDS.isdisjoint([self.format, *map(self.reader.format_of, self.files)])

    def chunks(self, progress: Progress) -> Iterator[list[Item]]:
        done = 0
        is_counted = progress is not silent and self.is_repeatable
        total = _line_count(self.files, self.reader) if is_counted else 0
        for chunk in self.reader.file_chunks(self.files) if self.files else self._streamed():
            yield chunk
            done += sum(len(item.conllu) + 1 for item in chunk)
            progress("Lines", done, total)

    def _streamed(self) -> Iterator[list[Item]]:
        if self.lines is not None:
            return self.reader.stream_chunks("the text", [self.lines])
        if sys.stdin.isatty():
            notify("Type Chinese text, a line at a time. End with Ctrl-D (Windows: Ctrl-Z, Enter).")
        return self.reader.piped_chunks("standard input", cast(io.BufferedIOBase, sys.stdin.buffer))


def _without_results(files: Sequence[Path], named: set[Path]) -> list[Path]:
    """Leave out what ciyi has put, or is putting, among the files of a folder or a glob."""
    unnamed = [path for path in files if path.resolve() not in named and path.is_file()]
    # An empty file has nothing to lose, and `> file` or `tee` may be about to fill it.
    empty = {path for path in unnamed if not path.stat().st_size}
    results = dict.fromkeys(path for path in unnamed if path not in empty and _is_result(path))
    if not (texts := [path for path in files if path not in empty and path not in results]):
        return list(results or files)  # a folder of nothing else is meant to be read
    if results:
        more = f" and {len(results) - 1:,} more" * (len(results) > 1)
        notify(
            f"Left out as ciyi's own results: {next(iter(results))}{more}. "
            "To read such a file, name it with -i."
        )
    return texts


def _is_result(path: Path) -> bool:
    with path.open("rb") as file:
        opening = file.read(_OPENING_BYTES).decode("utf-8-sig", errors="replace")
    return bool(_RESULT.match(opening)) or ledger.is_as_written(path)


def _line_count(files: Sequence[Path], reader: Reader) -> int:
    """For a progress bar; 0 where counting would mean unpacking."""
    total = 0
    for path in files:
        if path.suffix.lower() == ".gz":
            return 0
        if (kind := reader.format_of(path)) in DOCUMENT_KINDS:
            with suppress(CiyiError):  # the run itself reports it, once it gets that far
                total += len(open_document(path, kind, reader.encoding).paragraphs)
            continue
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                total += block.count(b"\n")
    return total
