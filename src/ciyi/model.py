"""The model that every interface calls: a thin front for the stages in `tagging`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, tee
from math import inf
from pathlib import Path

import numpy as np

from ciyi import storage
from ciyi.errors import CiyiError
from ciyi.formats.sources import PathLike, Source, read_instances, texts_of
from ciyi.formats.values import is_missing
from ciyi.lexicon.builtin import BuiltInText, built_in_text
from ciyi.lexicon.dictionary import Dictionary, default_dictionary
from ciyi.lexicon.layers import Lexicon
from ciyi.methods.contextual import Contextual
from ciyi.progress import Progress, chunks, silent, sized_batches
from ciyi.records import Array, DictionaryEntry, Entry, Instance, Sense, Word
from ciyi.tagging.analysis import CHARACTERS_PER_BATCH, TARGETS_PER_BATCH, Analyser
from ciyi.tagging.method import Method, features_of
from ciyi.tagging.selection import View
from ciyi.tagging.syllables import syllables
from ciyi.text.line import Line, key_of, mentions_of
from ciyi.text.pinyin import check_style
from ciyi.text.targets import locate


class Model:
    """Senses for a set of words, and what tells them apart. See `ciyi.load` and `ciyi.train`."""

    def __init__(
        self,
        method: Method,
        lexicon: Lexicon,
        dictionary: Dictionary | None = None,
        built_in: BuiltInText | None = None,
    ) -> None:
        self.method, self.lexicon = method, lexicon
        self.dictionary = dictionary or default_dictionary()
        self.built_in = built_in or built_in_text()
        self._analyser = Analyser(method, lexicon, self.built_in, self.dictionary)

    @property
    def entries(self) -> Mapping[str, Entry]:
        """By folded word."""
        return self.lexicon.entries

    @property
    def ambiguous(self) -> frozenset[str]:
        return self.lexicon.ambiguous

    @property
    def odd_distance(self) -> float:
        """The `distance` past which a use is unlike every sense."""
        return self.method.scales.odd_distance if isinstance(self.method, Contextual) else inf

    def save(self, folder: PathLike) -> None:
        """Write the model to `folder`, which must be new, empty or a model itself."""
        storage.write_model(Path(folder), self.method, self.lexicon)

    def senses(self, word: str) -> tuple[Sense, ...]:
        """The senses of a word in either script; none if the model lacks it."""
        entry = self.entries.get(_key(word))
        return entry.senses if entry else ()

    def look_up(self, word: str) -> tuple[DictionaryEntry, ...]:
        """The dictionary's entries for a word in either script."""
        return self.dictionary.entries(_key(word))

    def rank(self, word: str) -> int | None:
        """A word's place by frequency, from 1; None for one too rare to have been counted."""
        return self.built_in.ranks.get(_key(word))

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
        return self._viewed(texts, View.of(words, all_words, min_confidence))

    def tag_around(self, texts: Iterable[str], word: str) -> Iterator[list[Word]]:
        """For each text, all the words of the passages in which `word`'s characters occur."""
        return self._viewed(texts, View.of([word], True, 0.0)._replace(with_neighbours=True))

    def _viewed(self, texts: Iterable[str], view: View) -> Iterator[list[Word]]:
        for batch in sized_batches(texts_of(texts), len, CHARACTERS_PER_BATCH):
            yield from self._analyser.analyse([*map(Line, batch)], view)

    def tag_tokens(
        self,
        sentences: Iterable[Sequence[str]],
        *,
        words: Iterable[str] | None = None,
        all_words: bool = False,
        min_confidence: float = 0.0,
    ) -> Iterator[list[Word]]:
        """`tag_many` for text that is already cut. Offsets count into the joined tokens."""
        view = View.of(words, all_words, min_confidence)
        for batch in sized_batches(map(_tokens, sentences), len, CHARACTERS_PER_BATCH // 2):
            cuts = {
                Line("".join(tokens)): list(pairwise(accumulate(map(len, tokens), initial=0)))
                for tokens in batch
            }
            yield from self._analyser.analyse_cut(cuts, view)

    def pinyin(self, text: str, *, style: str = "marks", sandhi: bool = False) -> list[str | None]:
        """A syllable for each character of the text, and None for each that is not Han."""
        return next(self.pinyin_many([text], style=style, sandhi=sandhi))

    def pinyin_many(
        self, texts: Iterable[str], *, style: str = "marks", sandhi: bool = False
    ) -> Iterator[list[str | None]]:
        """`pinyin` for each text, a batch at a time."""
        check_style(style)
        kept, tagged = tee(texts_of(texts))
        for text, words in zip(kept, self.tag_many(tagged, all_words=True), strict=True):
            yield syllables(text, words, style, sandhi)

    def disambiguate(
        self, text: str, word: str = "", *, start: int | None = None, end: int | None = None
    ) -> Word:
        """One target's ranked senses. Offsets in the result don't count a 【】 mark."""
        text, word = texts_of([text, word])
        return self.answer([locate(text, word, start, end).instance()])[0]

    def predict(self, source: Source, *, encoding: str | None = None) -> list[Word]:
        """`disambiguate` for each instance of a file, or of rows in memory."""
        return self.answer(read_instances(source, encoding)[1])

    def answer(self, instances: Sequence[Instance], progress: Progress = silent) -> list[Word]:
        """`disambiguate` for each instance."""
        batches = chunks(instances, TARGETS_PER_BATCH, "Predicting", progress)
        return [word for batch in batches for word in self._analyser.answer(mentions_of(batch))]

    def embed(self, source: Source, *, encoding: str | None = None) -> Array:
        """A row for each instance, of any word. Uses with like meanings lie near each other."""
        return self.vectors(read_instances(source, encoding)[1])

    def vectors(self, instances: Sequence[Instance], progress: Progress = silent) -> Array:
        """`embed` for instances that have been read."""
        if not isinstance(self.method, Contextual):
            raise CiyiError(f"{self.method.name} has no vectors. Use a contextual model.")
        batches = chunks(instances, TARGETS_PER_BATCH, "Encoding", progress)
        rows = [
            features_of(self.method, mentions_of(batch))[:, : self.method.width]
            for batch in batches
        ]
        return np.concatenate([self.method.space[1][:0], *rows])


def _key(word: str) -> str:
    return key_of(*texts_of([word]))


def _tokens(sentence: Sequence[str]) -> list[str]:
    if isinstance(sentence, str):
        raise CiyiError("tag_tokens takes sentences, each a list of tokens. Pass [tokens].")
    return [] if is_missing(sentence) else list(texts_of(sentence))
