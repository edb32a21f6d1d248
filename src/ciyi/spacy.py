"""A spaCy component: `nlp.add_pipe("ciyi")` puts the senses in `doc.spans["senses"]`."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Self, TypeVar
from zipfile import ZipFile, ZipInfo

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.util import minibatch

if TYPE_CHECKING:
    from ciyi.model import Model
    from ciyi.records import Word

SPANS_KEY = "senses"

_Group = TypeVar("_Group", bound=SpanGroup)


class SenseTagger:
    def __init__(self, loading: dict[str, Any], tagging: dict[str, Any]) -> None:
        self._loading, self._tagging = loading, tagging
        self._archive = b""  # the user's model, if it came by `from_bytes`
        self._unpacked: TemporaryDirectory[str] | None = None
        self._model: Model | None = None

    def model(self) -> "Model":
        """Loaded on first use. Not a property, since spaCy inspects a component's attributes."""
        from ciyi.api import load

        if self._model is None and self._archive:
            self._unpacked = TemporaryDirectory(prefix="ciyi-")
            ZipFile(BytesIO(self._archive)).extractall(self._unpacked.name)
            self._model = load(self._unpacked.name, dictionary=self._loading["dictionary"])
        self._model = self._model or load(**self._loading)
        return self._model

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            tagged = self.model().tag_many([doc.text for doc in batch], **self._tagging)
            for doc, words in zip(batch, tagged, strict=True):
                _annotate(doc, words)
                yield doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """A model of the user's goes with the pipeline, so that its files may move."""
        if self._is_the_users():
            self.model().save(path)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> Self:
        if self._is_the_users() or Path(path).is_dir():
            own = {"folder": Path(path).absolute(), "lexicon": None, "encoder": None}
            self._loading = self._loading | own
            self._archive, self._model = b"", None
        return self

    def to_bytes(self, exclude: Iterable[str] = ()) -> bytes:
        """What `to_disk` writes, as a zip."""
        if self._archive or not self._is_the_users():
            return self._archive
        buffer = BytesIO()
        with TemporaryDirectory(prefix="ciyi-") as scratch, ZipFile(buffer, "w") as archive:
            self.to_disk(folder := Path(scratch, "model"))
            for path in filter(Path.is_file, sorted(folder.rglob("*"))):
                archive.writestr(ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
        return buffer.getvalue()

    def from_bytes(self, data: bytes, exclude: Iterable[str] = ()) -> Self:
        if data:
            self._archive, self._model = data, None
        return self

    def __getstate__(self) -> dict[str, Any]:
        """Each process of `nlp.pipe(n_process=…)` loads the model for itself."""
        return vars(self) | {"_model": None, "_unpacked": None}

    def _is_the_users(self) -> bool:
        return bool(self._archive or self._loading["folder"] or self._loading["lexicon"])


@Language.factory(
    "ciyi",
    assigns=["doc.spans"],
    default_config={
        "model": None,
        "lexicon": None,
        "dictionary": None,
        "encoder": None,
        "words": None,
        "all_words": False,
        "min_confidence": 0.0,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    lexicon: str | None,
    dictionary: str | None,
    encoder: str | None,
    words: list[str] | None,
    all_words: bool,
    min_confidence: float,
) -> SenseTagger:
    loading = {"folder": model, "lexicon": lexicon, "dictionary": dictionary, "encoder": encoder}
    tagging = {"words": words, "all_words": all_words, "min_confidence": min_confidence}
    return SenseTagger(loading, tagging)


class _Senses(SpanGroup):
    """Spans that follow their words. spaCy leaves a group's behind when tokens merge or split."""

    def __getitem__(self, index: int) -> Span:
        return super(_Senses, _realigned(self)).__getitem__(index)

    def __iter__(self) -> Iterator[Span]:
        return (self[index] for index in range(len(self)))

    def copy(self, doc: Doc | None = None) -> SpanGroup:
        return super(_Senses, _realigned(self)).copy(doc)

    def to_bytes(self) -> bytes:
        return super(_Senses, _realigned(self)).to_bytes()


def _annotate(doc: Doc, words: list["Word"]) -> None:
    """Labels, ids and a group's attrs are what `DocBin` keeps, so everything goes in those."""
    from ciyi.formats.writers import word_record

    records = [word_record(word) for word in words]
    spans = [*filter(None, (_span(doc, record) for record in records))]
    details = {"words": records, "tokens": len(doc)}
    doc.spans[SPANS_KEY] = _Senses(doc, name=SPANS_KEY, spans=spans, attrs=details)


def _span(doc: Doc, word: dict[str, Any]) -> Span | None:
    label, headword = word["sense"] or "", word["word"]
    return doc.char_span(word["start"], word["end"], label, headword, alignment_mode="expand")


def _realigned(group: _Group) -> _Group:
    doc, details = group.doc, group.attrs
    if details.get("tokens", len(doc)) != len(doc) and len(group) == len(details["words"]):
        details["tokens"] = len(doc)
        for index, word in enumerate(details["words"]):
            group[index] = _span(doc, word)  # type: ignore[index]  # spaCy's stubs lack it
    return group


def _sense_of(token: Token) -> str | None:
    if SPANS_KEY not in token.doc.spans:
        return None
    spans = _realigned(token.doc.spans[SPANS_KEY])  # one from a DocBin is a plain SpanGroup
    index = bisect_right(spans, token.i, key=lambda span: span.end)  # the spans are in order
    over = takewhile(
        lambda span: span.start <= token.i, map(spans.__getitem__, range(index, len(spans)))
    )
    return next((span.label_ for span in over if span.label_), None)


if not Token.has_extension("sense"):
    Token.set_extension("sense", getter=_sense_of)
