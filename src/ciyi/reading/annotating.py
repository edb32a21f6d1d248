"""A document again, with readings and meanings added."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

from ciyi.corpus.job import overlapped
from ciyi.corpus.reading import CHARACTERS_PER_CHUNK, InputFormat, Reader
from ciyi.errors import CiyiError
from ciyi.formats.documents import DOCUMENT_KINDS, KIND_OF_ENDING, open_document
from ciyi.formats.documents.page import page_of
from ciyi.formats.documents.prose import Document, Note, Paragraph
from ciyi.formats.kinds import ending_of
from ciyi.formats.sources import PathLike, existing_file
from ciyi.model import Model
from ciyi.output import Destination
from ciyi.progress import Progress, silent, sized_batches
from ciyi.reading.credit import credit_of
from ciyi.reading.level import Known, Level
from ciyi.records import Word
from ciyi.tagging.syllables import syllables
from ciyi.text.pinyin import check_style


def annotate(
    model: Model,
    file: PathLike,
    output: PathLike,
    *,
    style: str = "marks",
    sandhi: bool = False,
    rarer_than: int = 0,
    known: Known = None,
    input_format: InputFormat | None = None,
    encoding: str | None = None,
    force: bool = False,
    also_read: Iterable[Path | None] = (),
    progress: Progress = silent,
) -> None:
    """Write `file` to `output` with readings and meanings, as `ciyi annotate` does.

    Words among the `rarer_than` commonest get no help, and nor do those that are `known`: a
    file, or a list of words. An `output` that ends in .html makes a page of any document.
    """
    check_style(style)
    path, level = existing_file(file), Level(model, rarer_than, known)
    document = _opened(path, Reader(input_format, encoding=encoding))
    if not document.paragraphs:
        raise CiyiError(f"{path} has no prose to annotate. Check the file.")
    destination = Destination(
        output, None, _formats(document, path), [path, *level.files, *also_read], force
    )
    if destination.path and destination.path.suffix.lower() in {".txt", ".markdown"}:
        raise CiyiError(f"{output} would hold {document.format}, not text. Change its ending.")
    if KIND_OF_ENDING[destination.format] != document.format:
        document = page_of(document.paragraphs, path.name)
    texts = [paragraph.text for paragraph in document.paragraphs]
    notes = _all_notes(texts, partial(_notes, model, level, style, sandhi), progress)
    destination.write([document.annotated(notes, credit_of(model))])


def _opened(path: Path, reader: Reader) -> Document:
    if (kind := reader.format_of(path)) in DOCUMENT_KINDS:
        return open_document(path, kind, reader.encoding)
    if kind not in {None, "raw", "wrapped"}:
        raise CiyiError(
            f"{path} is {kind}, not a document. Use ciyi pinyin for records, or give "
            "--input-format raw to take it as text."
        )
    items = (item for chunk in reader.file_chunks([path]) for item in chunk)
    return page_of((Paragraph(item.text, {}) for item in items), path.name)


def _formats(document: Document, path: Path) -> list[str]:
    own = ending_of(path)  # such as xhtml or ssa
    return [document.format, *[own] * (KIND_OF_ENDING.get(own) == document.format), "html", "htm"]


def _all_notes(
    texts: Sequence[str],
    notes_of: Callable[[list[str]], list[list[Note]]],
    progress: Progress,
) -> Iterator[list[Note]]:
    done, total = 0, sum(map(len, texts))
    batches = list(sized_batches(texts, len, CHARACTERS_PER_CHUNK))
    for batch, found in zip(batches, overlapped(notes_of, batches), strict=True):
        done += sum(map(len, batch))
        progress("Annotating", done, total)
        yield from found


def _notes(
    model: Model, level: Level, style: str, sandhi: bool, texts: list[str]
) -> list[list[Note]]:
    found = []
    for text, words in zip(texts, model.tag_many(texts, all_words=True), strict=True):
        said = syllables(text, words, style, sandhi)
        helped = (w for w in words if any(said[w.start : w.end]) and level.needs_help(w))
        found.append([Note(w.start, w.end, said[w.start : w.end], _meaning(w)) for w in helped])
    return found


def _meaning(word: Word) -> str:
    """As in: 打: to make (a call) · 拨通电话 — 打电话: to make a phone call."""
    described = " · ".join(filter(None, (word.en, word.gloss)))
    name = word.word if word.parts else word.text
    meaning = f"{name}: {described}" if described else name
    return f"{meaning} — {word.within.word}: {word.within.en}" if word.within else meaning
