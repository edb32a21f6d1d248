"""What every kind of document has in common."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol

from ciyi.errors import CiyiError

Place = Mapping[str, int | str]  # chapter, title and paragraph; or cue and time
Edit = tuple[int, int, str]  # a range of a source, and what takes its place

_LONGEST_TITLE = 60


class Paragraph(NamedTuple):
    text: str
    place: Place
    is_heading: bool = False


class Note(NamedTuple):
    """The help for one word of a paragraph."""

    start: int
    end: int
    syllables: Sequence[str | None]  # one for each character
    meaning: str

    def reading(self, start: int, end: int) -> str:
        """Of the part of the word that lies in this range of the paragraph."""
        said = [*filter(None, self.syllables[start - self.start : end - self.start])]
        return "".join(_joint(s) + s if index else s for index, s in enumerate(said))


Notes = Iterable[Sequence[Note]]  # for each paragraph in turn


class Document(Protocol):
    format: str  # of what `annotated` gives
    paragraphs: list[Paragraph]

    def annotated(self, notes: Notes, credit: str) -> bytes: ...


def chapter(number: int, texts: Sequence[tuple[str, bool]]) -> Iterator[Paragraph]:
    """Texts, each with whether it is a heading, as one chapter. Its first heading names it."""
    title = next((text for text, is_heading in texts if is_heading), "").strip()[:_LONGEST_TITLE]
    named: Place = {"title": title} if title else {}
    for index, (text, is_heading) in enumerate(texts, 1):
        yield Paragraph(text, {"chapter": number, **named, "paragraph": index}, is_heading)


def chapters_by_heading(texts: Iterable[tuple[str, bool]]) -> list[Paragraph]:
    """For a document in one piece, where each heading starts a chapter."""
    chapters: list[list[tuple[str, bool]]] = []
    for text, is_heading in texts:
        if is_heading or not chapters:
            chapters.append([])
        chapters[-1].append((text, is_heading))
    return [one for number, some in enumerate(chapters, 1) for one in chapter(number, some)]


def described(place: Place | None) -> str:
    """As in: chapter 3, paragraph 12."""
    return ", ".join(f"{name} {at}" for name, at in (place or {}).items() if name != "title")


def edited(source: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    done = 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        parts += source[done:start], text
        done = end
    return "".join(parts) + source[done:]


def check_size(size: int, limit: int, name: str) -> None:
    if size > limit:
        raise CiyiError(
            f"{name} is past the limit of {limit // 10**6} MB. Split it into smaller files."
        )


def _joint(syllable: str) -> str:
    """What stands before a syllable inside a word: xī'ān, xi1an1, ㄒㄧ ㄢ."""
    first = unicodedata.normalize("NFD", syllable)[0]
    if not first.isascii():
        return " "
    return "'" if first in "aeo" and not syllable[-1].isdigit() else ""
