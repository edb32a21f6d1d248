"""A spaCy component: `nlp.add_pipe("ciyi")` puts the senses in `doc.spans["senses"]`."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc, SpanGroup, Token
from spacy.util import minibatch

if TYPE_CHECKING:
    from ciyi.model import Model
    from ciyi.records import Word

SPANS_KEY = "senses"


class SenseTagger:
    def __init__(self, loading: dict[str, Any], tagging: dict[str, Any]) -> None:
        self._loading, self._tagging = loading, tagging
        self._model: Model | None = None

    def model(self) -> "Model":
        """Loaded on first use. Not a property, since spaCy inspects a component's attributes."""
        from ciyi.api import load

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
        if self._loading["folder"] or self._loading["lexicon"]:
            self.model().save(path)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> Self:
        if self._loading["folder"] or self._loading["lexicon"]:
            self._loading = {"folder": Path(path).absolute(), "lexicon": None}
            self._model = None
        return self

    def __getstate__(self) -> dict[str, Any]:
        """Each process of `nlp.pipe(n_process=…)` loads the model for itself."""
        return vars(self) | {"_model": None}


@Language.factory(
    "ciyi",
    assigns=["doc.spans"],
    default_config={
        "model": None,
        "lexicon": None,
        "encoder": None,
        "words": None,
        "min_confidence": 0.0,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str | None,
    lexicon: str | None,
    encoder: str | None,
    words: list[str] | None,
    min_confidence: float,
) -> SenseTagger:
    loading = {"folder": model, "lexicon": lexicon, "encoder": encoder}
    return SenseTagger(loading, {"words": words, "min_confidence": min_confidence})


def _annotate(doc: Doc, words: list["Word"]) -> None:
    """Labels, ids and a group's attrs are what `DocBin` keeps, so everything goes in those."""
    from ciyi.formats.writers import word_record

    spans = [
        doc.char_span(w.start, w.end, w.sense or "", kb_id=w.word, alignment_mode="expand")
        for w in words
    ]
    details = {"words": [word_record(word) for word in words]}
    doc.spans[SPANS_KEY] = SpanGroup(
        doc, name=SPANS_KEY, spans=[*filter(None, spans)], attrs=details
    )


def _sense_of(token: Token) -> str | None:
    spans = token.doc.spans.get(SPANS_KEY, ())
    index = bisect_right(spans, token.i, key=lambda span: span.end)  # the spans are in order
    return spans[index].label_ if index < len(spans) and spans[index].start <= token.i else None


if not Token.has_extension("sense"):
    Token.set_extension("sense", getter=_sense_of)
