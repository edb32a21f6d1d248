"""Bytes to text, for whole files and for streams of lines."""

import codecs
import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader, FileIO
from pathlib import Path
from typing import Any

from ciyi import limits
from ciyi.errors import CiyiError

_LIKELY_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs"]
_BLOCK_BYTES = 1 << 16
_SAMPLE_BYTES = 200_000


def check_size(size: int, name: str) -> None:
    if size > limits.TABLE_BYTES:
        raise CiyiError(
            f"{name} is past the limit of {limits.TABLE_BYTES // 10**6} MB. "
            "Split it into smaller files."
        )


def read_text(path: Path, encoding: str | None = None) -> str:
    """A whole file, in the given encoding or the one that it seems to have."""
    check_size(path.stat().st_size, str(path))
    data = path.read_bytes()
    return "".join(_decode(iter([data]), encoding or _detect(data), str(path)))


def file_lines(path: Path, encoding: str | None = None) -> Iterator[list[str]]:
    """`stream_lines` for a plain or gzip file, whose encoding is detected unless given."""
    raw: Any = gzip.GzipFile(path) if path.suffix.lower() == ".gz" else FileIO(path)
    try:
        with BufferedReader(raw, _SAMPLE_BYTES) as file:
            yield from stream_lines(file, encoding or _detect(file.peek()), str(path))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise CiyiError(f"{path} is cut off, or is not gzip. Fetch or compress it again.") from None


def stream_lines(stream: BufferedIOBase, encoding: str, name: str) -> Iterator[list[str]]:
    """Batches of whole lines, each given as soon as it arrives, so that a pipe never stalls."""
    unfinished = ""
    finished = 0
    for text in _decode(iter(lambda: stream.read1(_BLOCK_BYTES), b""), encoding, name):
        lines = [line.removesuffix("\r") for line in (unfinished + text).split("\n")]
        for number, line in enumerate(lines, finished + 1):
            if len(line) > limits.LINE_CHARACTERS:
                raise CiyiError(
                    f"{name}, line {number}: past the limit of {limits.LINE_CHARACTERS:,} "
                    "characters. Split it into shorter lines."
                )
        unfinished = (unfinished + text).rpartition("\n")[2]
        if len(lines) > 1:
            finished += len(lines) - 1
            yield lines[:-1]
    if unfinished:
        yield [unfinished.removesuffix("\r")]


def _detect(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_LIKELY_ENCODINGS, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


def _decode(blocks: Iterator[bytes], encoding: str, name: str) -> Iterator[str]:
    try:
        "".encode(encoding)  # refuses codecs that aren't for text, such as hex
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
    except LookupError:
        raise CiyiError(f"No encoding is named “{encoding}”. Try utf-8, gbk or big5.") from None
    decoder = codecs.getincrementaldecoder("utf-8-sig" if is_utf8 else encoding)()
    line = 1
    try:
        for block in blocks:
            text = decoder.decode(block)
            line += text.count("\n")
            yield text
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object.count(b"\n", 0, error.start)
        raise CiyiError(
            f"{name}, line {line}: the bytes are not valid {encoding}. "
            "Mend them, or name the right encoding with --encoding (such as gbk or big5)."
        ) from None
