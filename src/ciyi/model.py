"""The model that every interface calls."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from ciyi import storage
from ciyi.errors import CiyiError
from ciyi.formats.sources import PathLike, Source, read_instances
from ciyi.methods.interface import Method, softmax
from ciyi.progress import Progress, chunks, silent
from ciyi.records import NOT_THE_WORD, Array, Choice, Entry, Instance, Sense, Word
from ciyi.text import segmenter
from ciyi.text.folding import fold
from ciyi.text.line import Line, Span
from ciyi.text.search import WordSearch, contains_any, strongest_spans, with_rivals
from ciyi.text.targets import locate

# These bound the vectors that are in memory at once.
_CHARACTERS_PER_BATCH = 16_000
_CANDIDATES_PER_BATCH = 6_000
_TARGETS_PER_BATCH = 500

_DECIMALS = 6


class Model:
    """Senses for a set of words, and what tells them apart. See `ciyi.load` and `ciyi.train`."""

    def __init__(
        self,
        method: Method,
        entries: Mapping[str, Entry],
        ambiguous: Collection[str] | None = None,
    ) -> None:
        self.method = method
        self.entries = entries  # by folded word
        self.ambiguous = frozenset(
            (key for key, entry in entries.items() if entry.head)
            if ambiguous is None
            else ambiguous
        )

    @classmethod
    def from_folder(cls, folder: Path, lazily: bool = False) -> Self:
        stored = storage.StoredModel(folder)
        return cls(stored.method, stored if lazily else dict(stored), stored.ambiguous)

    def save(self, folder: PathLike) -> None:
        """Write the model to `folder`, which must be new, empty or a model itself."""
        storage.write_model(Path(folder), self.method, {"words": self.entries})

    def senses(self, word: str) -> tuple[Sense, ...]:
        """The senses of a word in either script; none if the model lacks it."""
        entry = self.entries.get(fold(word.strip()))
        return entry.senses if entry else ()

    def tag(
        self,
        text: str,
        *,
        words: Iterable[str] | None = None,
        all_words: bool = False,
        min_confidence: float = 0.0,
    ) -> list[Word]:
        """The ambiguous words of raw text, in order, each with its ranked senses."""
        return next(
            self.tag_many([text], words=words, all_words=all_words, min_confidence=min_confidence)
        )

    def tag_many(
        self,
        texts: Iterable[str],
        *,
        words: Iterable[str] | None = None,
        all_words: bool = False,
        min_confidence: float = 0.0,
    ) -> Iterator[list[Word]]:
        """`tag` for each text. It is faster than a loop, and reads `texts` a batch at a time."""
        if isinstance(texts, str):
            raise CiyiError("tag_many takes several texts. For one, use tag.")
        wanted = None if words is None else _keys([words] if isinstance(words, str) else words)
        for lines in _batches(texts):
            tagged = self._ambiguous_words(lines, wanted)
            if all_words:
                self._add_other_words(tagged)
            for line, found in tagged.items():
                yield [
                    word
                    for word in found
                    if (wanted is None or line.folded[word.start : word.end] in wanted)
                    and (word.confidence is None or word.confidence >= min_confidence)
                ]

    def disambiguate(
        self, text: str, word: str = "", *, start: int | None = None, end: int | None = None
    ) -> Word:
        """One target's ranked senses. Offsets in the result don't count a 【】 mark."""
        return self.answer([Instance(*locate(text, word, start, end))])[0]

    def predict(self, source: Source, *, encoding: str | None = None) -> list[Word]:
        """`disambiguate` for each instance of a file, or of rows in memory."""
        return self.answer(read_instances(source, encoding)[1])

    def answer(self, instances: Sequence[Instance], progress: Progress = silent) -> list[Word]:
        """`disambiguate` for each instance."""
        words = []
        for batch in chunks(instances, _TARGETS_PER_BATCH, "Predicting", progress):
            words += self._given_words(spans_of(batch))
        return words

    @cached_property
    def _search(self) -> WordSearch:
        return WordSearch(self.ambiguous)

    def _ambiguous_words(
        self, lines: Sequence[Line], wanted: frozenset[str] | None
    ) -> dict[Line, list[Word]]:
        candidates = [span for line in lines for span in self._candidates(line, wanted)]
        claims: dict[Line, dict[Span, float]] = {line: {} for line in lines}
        words: dict[Span, Word] = {}
        for batch in chunks(candidates, _CANDIDATES_PER_BATCH):
            probabilities, features = self.method.find(batch)
            for span, probability, row in zip(batch, probabilities, features, strict=True):
                strength = 2.0 if self._correction(span) else probability
                if strength > 0.5 and (word := self._word(span, row)).sense != NOT_THE_WORD:
                    claims[span.line][span], words[span] = strength, word
        return {line: [words[span] for span in strongest_spans(claims[line])] for line in lines}

    def _candidates(self, line: Line, wanted: frozenset[str] | None) -> list[Span]:
        if wanted is None:
            return list(self._search.occurrences(line))
        if not contains_any(line.folded, wanted):
            return []
        return with_rivals(list(self._search.occurrences(line)), wanted)

    def _add_other_words(self, tagged: dict[Line, list[Word]]) -> None:
        others = [span for line, words in tagged.items() for span in _spans_between(line, words)]
        for batch in chunks(others, _CANDIDATES_PER_BATCH):
            for span, word in zip(batch, self._given_words(batch), strict=True):
                tagged[span.line].append(_unknown(span) if word.sense == NOT_THE_WORD else word)
        for words in tagged.values():
            words.sort(key=lambda word: word.start)

    def _given_words(self, spans: Sequence[Span]) -> list[Word]:
        ambiguous = [span for span in spans if span.key in self.ambiguous]
        rows = (
            dict(zip(ambiguous, self.method.features(ambiguous), strict=True)) if ambiguous else {}
        )
        return [self._word(span, rows.get(span)) for span in spans]

    def _word(self, span: Span, features: Array | None) -> Word:
        if not (entry := self.entries.get(span.key)):
            return _unknown(span)
        if features is None:
            probabilities = np.ones(1)
        elif corrected := self._correction(span):
            probabilities = np.array([float(sense.sense == corrected) for sense in entry.senses])
        else:  # a row at a time: in a larger product, rounding could vary with the batch
            scores = self.method.score(entry.head, features[None])[0]
            probabilities = softmax(entry.sharpness * scores.astype(np.float64))
        ranking = tuple(
            Choice(entry.senses[index], round(float(probabilities[index]), _DECIMALS))
            for index in np.argsort(-probabilities, kind="stable")
        )
        return Word(span.start, span.end, span.text, entry.word, ranking)

    def _correction(self, span: Span) -> str | None:
        corrections = self.entries[span.key].corrections
        return corrections.get(span.context().digest()) if corrections else None


def spans_of(instances: Sequence[Instance]) -> list[Span]:
    lines = {text: Line(text) for text in {instance.text for instance in instances}}
    return [Span(lines[instance.text], instance.start, instance.end) for instance in instances]


def _keys(words: Iterable[str]) -> frozenset[str]:
    return frozenset(fold(word.strip()) for word in words)


def _batches(texts: Iterable[str]) -> Iterator[list[Line]]:
    batch: list[Line] = []
    size = 0
    for text in texts:
        batch.append(Line(text))
        size += len(text) + 1
        if size >= _CHARACTERS_PER_BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _spans_between(line: Line, words: Sequence[Word]) -> Iterator[Span]:
    """jieba's words in what `words` leave of the line, without punctuation and spaces."""
    starts = [0, *(word.end for word in words)]
    ends = [*(word.start for word in words), len(line.text)]
    for start, end in zip(starts, ends, strict=True):
        for token in segmenter.tokens(line.folded[start:end]):
            span = Span(line, start + token.start, start + token.end)
            if any(character.isalnum() for character in span.key):
                yield span


def _unknown(span: Span) -> Word:
    return Word(span.start, span.end, span.text, span.key)
