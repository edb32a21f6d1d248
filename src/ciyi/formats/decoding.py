"""Bytes to text, for whole files and for streams of lines."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ciyi import limits
from ciyi.errors import CiyiError

_LIKELY_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"]
# What Windows writes under these names is more than Python reads under them.
_WINDOWS_CODECS = {"big5": "cp950", "gb2312": "gb18030", "gbk": "gb18030"}
# chardet's Big5 lacks Windows' €, so its sample has a character in that place that all accept.
_BIG5_EURO, _EURO_STAND_IN = b"\xa3\xe1", b"\xa4\xe1"
_GBK_EURO = "ciyi.gbk-euro"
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
    return decode_text(path.read_bytes(), str(path), encoding)


def decode_text(data: bytes, name: str, encoding: str | None = None) -> str:
    encoding = encoding or _detect(data[: _SAMPLE_BYTES + 1], name)
    return "".join(_decode(iter([data]), encoding, name))


def split_lines(text: str) -> list[str]:
    """Lines with their ends: LF, CRLF or a lone CR."""
    return io.StringIO(text, newline="").readlines()


def file_lines(
    path: Path, encoding: str | None = None, keep_ends: bool = False
) -> Iterator[list[str]]:
    """`stream_lines` for a plain or gzip file, whose encoding is detected unless given."""
    raw: Any = gzip.GzipFile(path) if path.suffix.lower() == ".gz" else io.FileIO(path)
    try:
        with io.BufferedReader(raw, _SAMPLE_BYTES + 1) as file:
            encoding = encoding or _detect(file.peek(), str(path))
            yield from stream_lines(file, encoding, str(path), keep_ends)
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise CiyiError(f"{path} is cut off, or is not gzip. Fetch or compress it again.") from None


def stream_lines(
    stream: io.BufferedIOBase, encoding: str, name: str, keep_ends: bool = False
) -> Iterator[list[str]]:
    """Batches of whole lines, each given as soon as it arrives, so that a pipe never stalls."""
    unfinished: list[str] = []
    finished = 0
    for text in _decode(iter(lambda: stream.read1(_BLOCK_BYTES), b""), encoding, name):
        lines = split_lines("".join([*unfinished, text]))
        bare = [line.rstrip("\r\n") for line in lines]
        for number, line in enumerate(bare, finished + 1):
            if len(line) > limits.LINE_CHARACTERS:
                raise CiyiError(
                    f"{name}, line {number}: past the limit of {limits.LINE_CHARACTERS:,} "
                    "characters. Split it into shorter lines."
                )
        # A last CR may yet be followed by its LF.
        unfinished = [lines.pop()] if lines and not lines[-1].endswith("\n") else []
        finished += len(lines)
        if lines:
            yield lines if keep_ends else bare[: len(lines)]
    if unfinished:
        yield unfinished if keep_ends else [unfinished[0].rstrip("\r")]


def _detect(sample: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(
        sample.replace(_BIG5_EURO, _EURO_STAND_IN),
        include_encodings=_LIKELY_ENCODINGS,
        no_match_encoding="utf-8",
    )
    kind = found["mime_type"] or "text/plain"
    if not found["encoding"] and not kind.startswith(("text/", "application/octet-stream")):
        raise CiyiError(f"{name} is {kind}, not a text file. Leave it out, or save it as text.")
    return found["encoding"] or "utf-8"


def _decode(blocks: Iterator[bytes], encoding: str, name: str) -> Iterator[str]:
    try:
        "".encode(encoding)  # refuses codecs that aren't for text, such as hex
        codec = _WINDOWS_CODECS.get(codecs.lookup(encoding).name, encoding)
    except LookupError:
        raise CiyiError(f"No encoding is named “{encoding}”. Try utf-8, gbk or big5.") from None
    decoder = codecs.getincrementaldecoder(codec)(_GBK_EURO if codec == "gb18030" else "strict")
    line, has_begun = 1, False
    try:
        for block in blocks:
            text = decoder.decode(block)
            line += _line_ends(text)
            yield text if has_begun else text.removeprefix("\ufeff")
            has_begun = has_begun or bool(text)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += _line_ends(error.object[: error.start].decode(codec, "replace"))
        raise CiyiError(
            f"{name}, line {line}: the bytes are not valid {encoding}. Save it as UTF-8, or name "
            "the right encoding with --encoding (such as gbk, big5 or big5hkscs)."
        ) from None


def _line_ends(text: str) -> int:
    return text.count("\n") or text.count("\r")


def _gbk_euro(error: UnicodeError) -> tuple[str, int]:
    """Windows writes € as one byte, which none of Python's codecs for GBK has."""
    if isinstance(error, UnicodeDecodeError) and error.object[error.start] == 0x80:
        return "€", error.start + 1
    raise error


codecs.register_error(_GBK_EURO, _gbk_euro)
