"""The model that every interface calls."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Self

from ciyi import storage
from ciyi.errors import CiyiError
from ciyi.formats.sources import PathLike, Source, read_instances
from ciyi.methods.interface import Method
from ciyi.progress import Progress, chunks, silent, sized_batches
from ciyi.ranking import correction, plain_word, ranked_words
from ciyi.records import NOT_THE_WORD, Entry, Instance, Sense, Word
from ciyi.text import segmenter
from ciyi.text.folding import fold
from ciyi.text.line import Line, Span
from ciyi.text.search import WordSearch, contains_any, split_words, strongest_spans, with_rivals
from ciyi.text.targets import locate

# These bound the vectors that are in memory at once.
_CHARACTERS_PER_BATCH = 16_000
_CANDIDATES_PER_BATCH = 6_000
_TARGETS_PER_BATCH = 500

# Nearly any compound holds some one-character word. A longer word is seldom there by chance.
_LIKELY_A_SHORT_WORD, _LIKELY_A_LONG_WORD = 0.7, 0.25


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
        wanted = _keys(words)
        for lines in sized_batches(map(Line, texts), _line_size, _CHARACTERS_PER_BATCH):
            tagged = self._ambiguous_words(lines, wanted)
            if all_words:
                others = [s for line in lines for s in _spans_between(line, tagged[line])]
                self._add_given_words(tagged, others)
            yield from _selected(tagged, wanted, min_confidence)

    def tag_tokens(
        self,
        sentences: Iterable[Sequence[str]],
        *,
        words: Iterable[str] | None = None,
        all_words: bool = False,
        min_confidence: float = 0.0,
    ) -> Iterator[list[Word]]:
        """`tag_many` for text that is already cut. Offsets count into the joined tokens."""
        wanted = _keys(words)
        for batch in sized_batches(sentences, len, _CANDIDATES_PER_BATCH):
            if any(isinstance(tokens, str) for tokens in batch):
                raise CiyiError("tag_tokens takes sentences, each a list of tokens. Pass [tokens].")
            lines = {Line("".join(tokens)): tokens for tokens in batch}
            spans = [
                span
                for line, tokens in lines.items()
                for start, end in pairwise(accumulate(map(len, tokens), initial=0))
                if _is_wordlike(span := Span(line, start, end))
                and (wanted is None or span.key in wanted)
                and (all_words or span.key in self.ambiguous)
            ]
            tagged: dict[Line, list[Word]] = {line: [] for line in lines}
            self._add_given_words(tagged, spans)
            for found in _selected(tagged, wanted, min_confidence):
                yield [word for word in found if word.ranking or all_words]

    def disambiguate(
        self, text: str, word: str = "", *, start: int | None = None, end: int | None = None
    ) -> Word:
        """One target's ranked senses. Offsets in the result don't count a 【】 mark."""
        return self.answer([locate(text, word, start, end).instance()])[0]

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
            strengths = probabilities.tolist()
            for row in self._corrected_rows(batch):
                strengths[row] = 1.0
            rows = [row for row, span in enumerate(batch) if _is_likely(span, strengths[row])]
            spans = [batch[row] for row in rows]
            words |= ranked_words(self.method, self.entries, spans, features[rows])
            for row, span in zip(rows, spans, strict=True):
                if words[span].sense != NOT_THE_WORD:
                    claims[span.line][span] = strengths[row]
        return {line: [words[span] for span in strongest_spans(claims[line])] for line in lines}

    def _corrected_rows(self, spans: Sequence[Span]) -> list[int]:
        keys = [span.key for span in spans]
        entries = {key: entry for key in set(keys) if (entry := self.entries[key]).corrections}
        return [
            n for n, key in enumerate(keys) if key in entries and correction(entries[key], spans[n])
        ]

    def _candidates(self, line: Line, wanted: frozenset[str] | None) -> list[Span]:
        if wanted is None:
            return self._search.occurrences(line)
        if not contains_any(line.folded, wanted):
            return []
        return with_rivals(self._search.occurrences(line), wanted)

    def _add_given_words(self, tagged: dict[Line, list[Word]], spans: Sequence[Span]) -> None:
        for batch in chunks(spans, _CANDIDATES_PER_BATCH):
            for span, word in zip(batch, self._given_words(batch), strict=True):
                tagged[span.line].append(plain_word(span) if word.sense == NOT_THE_WORD else word)
        for words in tagged.values():
            words.sort(key=lambda word: word.start)

    def _given_words(self, spans: Sequence[Span]) -> list[Word]:
        ranked = {}
        if ambiguous := [span for span in spans if span.key in self.ambiguous]:
            features = self.method.features(ambiguous)
            ranked = ranked_words(self.method, self.entries, ambiguous, features)
        return [ranked.get(span) or plain_word(span, self.entries.get(span.key)) for span in spans]


def spans_of(instances: Sequence[Instance]) -> list[Span]:
    lines = {text: Line(text) for text in {instance.text for instance in instances}}
    return [Span(lines[instance.text], instance.start, instance.end) for instance in instances]


def _is_likely(span: Span, probability: float) -> bool:
    is_short = span.end - span.start == 1
    return probability > (_LIKELY_A_SHORT_WORD if is_short else _LIKELY_A_LONG_WORD)


def _keys(words: Iterable[str] | None) -> frozenset[str] | None:
    if words is None:
        return None
    listed = split_words(words) if isinstance(words, str) else words
    return frozenset(fold(word.strip()) for word in listed)


def _line_size(line: Line) -> int:
    return len(line.text)


def _selected(
    tagged: Mapping[Line, list[Word]], wanted: frozenset[str] | None, min_confidence: float
) -> Iterator[list[Word]]:
    if not 0 <= min_confidence <= 1:
        raise CiyiError(f"min_confidence is {min_confidence}. Give a probability from 0 to 1.")
    for line, words in tagged.items():
        yield [
            word
            for word in words
            if (wanted is None or line.folded[word.start : word.end] in wanted)
            and (not word.ranking or word.ranking[0].probability >= min_confidence)
        ]


def _spans_between(line: Line, words: Sequence[Word]) -> Iterator[Span]:
    """jieba's words in what `words` leave of the line."""
    starts = [0, *(word.end for word in words)]
    ends = [*(word.start for word in words), len(line.text)]
    for start, end in zip(starts, ends, strict=True):
        for token in segmenter.tokens(line.folded[start:end]):
            if _is_wordlike(span := Span(line, start + token.start, start + token.end)):
                yield span


def _is_wordlike(span: Span) -> bool:
    return any(character.isalnum() for character in span.key)
