"""The stages in order: text, windows, vectors, the cut, senses and readings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ciyi.lexicon.builtin import BuiltInText
from ciyi.lexicon.dictionary import Dictionary
from ciyi.lexicon.layers import Lexicon
from ciyi.progress import chunks, sized_batches
from ciyi.records import NOT_THE_WORD, Meaning, Word
from ciyi.tagging.candidates import find_candidates
from ciyi.tagging.claims import rule_on
from ciyi.tagging.cut import Cut
from ciyi.tagging.method import Encoded, Method, ScoresReadings
from ciyi.tagging.phrases import phrases_around
from ciyi.tagging.pieces import opened
from ciyi.tagging.readings import Reader
from ciyi.tagging.selection import View
from ciyi.tagging.senses import Ranker
from ciyi.tagging.tokens import CLAIMED, WORD, Token
from ciyi.tagging.words import may_have_a_sense, words_of
from ciyi.text.batch import Batch, batch_around
from ciyi.text.line import Line, Mention

# These bound the vectors that are in memory at once.
CHARACTERS_PER_BATCH = 16_000
TARGETS_PER_BATCH = 500


@dataclass(frozen=True)
class Analyser:
    method: Method
    lexicon: Lexicon
    built_in: BuiltInText
    dictionary: Dictionary

    def analyse(self, lines: Sequence[Line], view: View) -> list[list[Word]]:
        """The words of each line that the view lists."""
        passages = (passage for line in lines for passage in view.passages(line, self.lexicon))
        batches = sized_batches(passages, lambda one: len(one.text), 2 * CHARACTERS_PER_BATCH)
        return view.by_line(lines, (w for some in batches for w in self._words(Batch(some), view)))

    def analyse_cut(
        self, cuts: Mapping[Line, Sequence[tuple[int, int]]], view: View
    ) -> list[list[Word]]:
        """The same for lines that the user has cut, at offsets into their own text."""
        tokens = [
            (line, start, end, mention)
            for line, ranges in cuts.items()
            for start, end in ranges
            if any(map(str.isalnum, line.text[start:end]))
            and view.lists((mention := line.mention(((start, end),))).key, self.lexicon)
        ]
        words = []
        for some in chunks(tokens, TARGETS_PER_BATCH):
            answers = self.answer([mention for *_, mention in some])
            for (line, start, end, _), word in zip(some, answers, strict=True):
                if word.sense == NOT_THE_WORD:
                    word = word._replace(ranking=(), meaning=Meaning(word.pinyin))
                if word.ranking or view.all_words:
                    words.append(
                        (line, word._replace(start=start, end=end, text=line.text[start:end]))
                    )
        return view.by_line(cuts, words)

    def answer(self, mentions: Sequence[Mention]) -> list[Word]:
        """A word for each mention, whose place is given and so needs no cut."""
        batch, places = batch_around(mentions)
        tokens = [
            Token(
                at[0][0], at[-1][1], self._lemma(mention), CLAIMED, parts=at if len(at) > 1 else ()
            )
            for mention, at in zip(mentions, places, strict=True)
        ]
        encoded = self.method.encode(batch)
        known = [token for token in tokens if token.key in self.lexicon.entries]
        ranked = Ranker(self.method, self.lexicon.entries, batch, encoded).rank(known)
        by_start = {token.start: answer for token, answer in zip(known, ranked, strict=True)}
        words = words_of(tokens, by_start, self._reader(batch, encoded), {}, None)
        return [word for _, word in words]

    def _lemma(self, mention: Mention) -> str:
        """The object of a split word may have come first."""
        parts = [mention.line.folded[start:end] for start, end in reversed(mention.ranges)]
        is_turned = (
            mention.key not in self.lexicon.entries and "/".join(parts) in self.lexicon.splits
        )
        return "".join(parts) if is_turned else mention.key

    def _words(self, batch: Batch, view: View) -> Iterator[tuple[Line, Word]]:
        lexicon = self.lexicon
        encoded = self.method.encode(batch)
        ranker = Ranker(self.method, lexicon.entries, batch, encoded)

        candidates = find_candidates(batch, lexicon, self.built_in, self.dictionary)
        claimed, refused = rule_on(candidates.users, lexicon, ranker)
        evidence = encoded.evidence(candidates.ruled(claimed))
        cut = Cut(batch, candidates, evidence, refused)
        tokens = opened(cut.tokens, lexicon, self.dictionary, ranker)
        phrases = phrases_around(tokens, candidates.listed, len(batch.text))

        keys = {token.key for token in tokens}
        listed = {key for key in keys if view.lists(key, lexicon)}
        known = {key for key in listed if key in lexicon.entries}
        free = [
            token
            for token in tokens
            if token.key in known and (token.kind == WORD or may_have_a_sense(token, lexicon))
        ]
        ranked = {t.start: r for t, r in zip(free, ranker.rank(free), strict=True) if r.is_the_word}
        if view.all_words:
            tokens = [token for token in tokens if token.key in listed]
        else:
            tokens = [token for token in free if token.start in ranked]
        return words_of(tokens, ranked, self._reader(batch, encoded), phrases, cut)

    def _reader(self, batch: Batch, encoded: Encoded) -> Reader:
        scorer = encoded if isinstance(encoded, ScoresReadings) else None
        polyphones = self.built_in.polyphones
        return Reader(batch, self.dictionary, polyphones, self.lexicon.readings, scorer)
