"""srt, vtt and ass. A reading line is put into the source, so that all else stays as it was."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import pysubs2
from pysubs2.formats.subrip import SubripFormat
from pysubs2.formats.substation import parse_tags
from pysubs2.time import TIMESTAMP, timestamp_to_ms

from ciyi.errors import CiyiError
from ciyi.formats.decoding import decode_text
from ciyi.formats.documents.prose import Edit, Notes, Paragraph, edited

_LINE_END = re.compile(r"\r\n|\r|\n")
_TIMING = re.compile(
    r"(?<![^\r\n])[ \t]*(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,:](\d{1,3}))?[ \t]*-+>[ \t]*\d[^\r\n]*"
)
_BLANK_LINE = re.compile(r"(?>\r\n|\r|\n)[ \t]*[\r\n]")
_NEXT_NUMBER = re.compile(r"[\r\n][ \t\ufeff]*\d+\Z")
_MARKUP = re.compile(
    r"<(r[tp])\b[^<>]*>[^<]*(?:</\1>)?|</?[a-z][^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE
)
_EVENT = re.compile(r"(?<![^\r\n])[ \t]*Dialogue:[^\r\n]*")
_ASS_FIELDS = re.compile(r"\[Events\]\s+Format:([^\r\n]*)", re.IGNORECASE)
_USUAL_ASS_FIELDS = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
_ASS_HEADER = re.compile(r"\[Script Info\]", re.IGNORECASE)


class _Cue(NamedTuple):
    text: str
    milliseconds: int
    end: int  # of its text, in the source


class Subtitles:
    def __init__(
        self,
        format: str,
        source: str,
        cues: Sequence[_Cue],
        credit_edits: Callable[[str, str], list[Edit]] = lambda credit, line_end: [],
    ) -> None:
        self.format, self._source, self._credit_edits = format, source, credit_edits
        spoken = {number: cue for number, cue in enumerate(cues, 1) if cue.text}
        self._ends = [cue.end for cue in spoken.values()]
        self.paragraphs = [
            Paragraph(cue.text, {"cue": number, "time": _time(cue.milliseconds)})
            for number, cue in spoken.items()
        ]

    def annotated(self, notes: Notes, credit: str) -> bytes:
        line_end = found[0] if (found := _LINE_END.search(self._source)) else "\n"
        new_line = r"\N" if self.format == "ass" else line_end
        edits = self._credit_edits(credit, line_end)
        for end, some in zip(self._ends, notes, strict=True):
            if readings := " ".join(note.reading(note.start, note.end) for note in some):
                edits.append((end, end, new_line + readings))
        return edited(self._source, edits).encode(errors="replace")


def read_srt(data: bytes, name: str, encoding: str | None) -> Subtitles:
    source = decode_text(data, name, encoding)
    cues = [*_cues(source, lambda body: _NEXT_NUMBER.sub("", body.rstrip()))]
    _require_cues(cues, source, name, "srt")
    return Subtitles("srt", source, cues)


def read_vtt(data: bytes, name: str, encoding: str | None) -> Subtitles:
    source = decode_text(data, name, encoding)
    cues = [*_cues(source, lambda body: _BLANK_LINE.split(body, maxsplit=1)[0])]
    _require_cues(cues, source.lstrip().removeprefix("WEBVTT"), name, "vtt")
    header_end = _BLANK_LINE.search(source)

    def credit_edits(credit: str, line_end: str) -> list[Edit]:
        note = f"{line_end * 2}NOTE {credit.replace('-->', '')}"
        return [(header_end.start(), header_end.start(), note)] if header_end else []

    return Subtitles("vtt", source, cues, credit_edits)


def read_ass(data: bytes, name: str, encoding: str | None) -> Subtitles:
    source = decode_text(data, name, encoding)
    listed = found[1] if (found := _ASS_FIELDS.search(source)) else _USUAL_ASS_FIELDS
    fields = [field.strip() for field in listed.lower().split(",")]
    cues = [_ass_cue(line, fields, name) for line in _EVENT.finditer(source)]
    _require_cues(cues, source, name, "ass")
    header = _ASS_HEADER.search(source)

    def credit_edits(credit: str, line_end: str) -> list[Edit]:
        return [(header.end(), header.end(), f"{line_end}; {credit}")] if header else []

    return Subtitles("ass", source, cues, credit_edits)


def _cues(source: str, own_text: Callable[[str], str]) -> Iterator[_Cue]:
    """Of srt or vtt. `own_text` trims what lies between two timing lines to the first's text."""
    for timing, following in pairwise([*_TIMING.finditer(source), None]):
        assert timing
        body = own_text(source[timing.end() : following.start() if following else None]).rstrip()
        time = timestamp_to_ms(timing.groups("0"))
        text = html.unescape(_MARKUP.sub("", body.replace(r"\N", " ")))
        yield _Cue(" ".join(text.split()), time, timing.end() + len(body))


def _ass_cue(line: re.Match[str], fields: Sequence[str], name: str) -> _Cue:
    event = dict(zip(fields, line[0].partition(":")[2].split(",", len(fields) - 1), strict=False))
    start = TIMESTAMP.search(event.get("start", ""))
    if not start or "text" not in event:
        number = len(_LINE_END.findall(line.string, 0, line.start())) + 1
        raise CiyiError(f"{name}, line {number}: it lacks a start or a text. Mend it.")
    said = "".join(text for text, style in parse_tags(event["text"]) if not style.drawing)
    text = " ".join(pysubs2.SSAEvent(text=said).plaintext.split())
    return _Cue(text, timestamp_to_ms(start.groups()), line.end())


def _require_cues(cues: Sequence[_Cue], source: str, name: str, kind: str) -> None:
    if source.strip() and not cues:
        raise CiyiError(
            f"{name} has no cues in {kind}. Give it the right ending, or the right --input-format."
        )


def _time(milliseconds: int) -> str:
    return SubripFormat.ms_to_timestamp(milliseconds).replace(",", ".")
