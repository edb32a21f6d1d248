"""A reading and a meaning for each word that has no sense of the lexicon's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ciyi.lexicon.dictionary import Dictionary
from ciyi.records import DictionaryEntry, Meaning, Sense
from ciyi.tagging.cut import NUMBER, PIECE, WORD, Token
from ciyi.tagging.finder import NAME_KINDS
from ciyi.tagging.method import ScoresReadings
from ciyi.tagging.pieces import fewest_pieces
from ciyi.text.batch import Batch
from ciyi.text.characters import is_han
from ciyi.text.folding import script_of
from ciyi.text.pinyin import rare_reading, spelled, syllables_of

_LONGEST_MEANING = 160  # characters, after which an entry's further meanings are left out
_LONGEST_CHINESE_NAME = 3
_BEFORE_A_SURNAME = "小老阿"
_SURNAME = re.compile(r"(?:two-character |\S+ )?surname ")


@dataclass(frozen=True)
class Reader:
    """Reads the words of one batch: by the user, else by the dictionary, else by character."""

    batch: Batch
    dictionary: Dictionary
    usual: Mapping[str, str]  # the usual reading of what has several
    users: Mapping[str, str]
    scorer: ScoresReadings | None

    def of_sense(self, token: Token, sense: Sense) -> Meaning:
        pinyin = sense.pinyin or self.of_word(token).pinyin or ""
        return Meaning(self._overruled(token.key, pinyin), sense.en, "lexicon", sense.pos or None)

    def of_word(self, token: Token) -> Meaning:
        if (
            token.kind == WORD
            and not self.users
            and (only := _only_meaning(self.dictionary, token.key))
        ):
            return only
        is_name = token.kind in NAME_KINDS
        entries = self._entries(token)
        if is_name:  # what an ordinary word means says nothing of a name that is spelled like it
            entries = [e for e in entries if e.is_name and _suits(e, token)]
        pos = "PROPN" if is_name else "NUM" if token.kind == NUMBER else None
        if entries := self._with_best_reading(token, entries):
            pinyin, en, source = entries[0].pinyin, _english(entries, is_name), "dictionary"
        else:
            pinyin, en, source = spelled(self._syllables(token)), token.kind * is_name, None
        if token.key == "儿" and token.kind == PIECE and self._is_erhua(token):
            pinyin, en = "r", "(suffix, read as part of the syllable before it)"
        return Meaning(self._overruled(token.key, pinyin) or None, en or None, source, pos)

    def _entries(self, token: Token) -> Sequence[DictionaryEntry]:
        """The dictionary's entries, less those that the script has ruled out."""
        entries = self.dictionary.entries(token.key)
        if len(entries) < 2 or len({entry.traditional for entry in entries}) < 2:
            return entries
        mention = self.batch.mention(token.ranges, token.key)
        if mention.written == token.key and script_of(mention.surroundings) != "traditional":
            return entries
        return [entry for entry in entries if entry.traditional == mention.written] or entries

    def _with_best_reading(
        self, token: Token, entries: Sequence[DictionaryEntry]
    ) -> Sequence[DictionaryEntry]:
        readings = dict.fromkeys(entry.pinyin for entry in entries)
        if len(readings) < 2:
            return entries
        scores = self._scores(token)
        usual = self.usual.get(token.key)
        best = max(readings, key=lambda one: (scores.get(one, -float("inf")), one == usual))
        return [entry for entry in entries if entry.pinyin == best]

    def _syllables(self, token: Token) -> Iterator[str]:
        """Of a word that the dictionary lacks, from the words and characters that it has."""
        is_person, start = token.kind == "person", token.start
        surname_at = start + (len(token.key) == 2 and token.key[0] in _BEFORE_A_SURNAME)

        def is_listed(key: str) -> bool:
            return any(e.is_name or not is_person for e in self.dictionary.entries(key))

        for key in fewest_pieces(token.key, is_listed):
            piece = Token(start, start + len(key), key, parts=token.parts)
            entries = self._entries(piece)
            if is_person and start == surname_at and len(token.key) <= _LONGEST_CHINESE_NAME + 1:
                entries = [e for e in entries if any(map(_SURNAME.match, e.meanings))] or entries
            elif token.kind in NAME_KINDS and len(key) > 1:
                entries = [entry for entry in entries if entry.is_name] or entries
            if entries := self._with_best_reading(piece, entries):
                yield from syllables_of(entries[0].pinyin)
            elif is_han(key) and (rare := rare_reading(key)):
                yield rare
            start = piece.end

    def _is_erhua(self, token: Token) -> bool:
        scores = self._scores(token)
        follows_han = bool(is_han(self.batch.text[token.start - 1]))
        return follows_han and scores.get("r", 0) >= scores.get("ér", 0)

    def _scores(self, token: Token) -> Mapping[str, float]:
        return self.scorer.reading_scores(token.key, token.ranges) if self.scorer else {}

    def _overruled(self, key: str, pinyin: str) -> str:
        """A reading that the user gave to this word, or to several characters inside it."""
        if not self.users or key in self.users:
            return self.users.get(key, pinyin)
        syllables = list(syllables_of(pinyin))
        if len(syllables) != len(key):
            return pinyin
        for length in range(2, len(key)):
            for at in range(len(key) - length + 1):
                if given := self.users.get(key[at : at + length]):
                    syllables[at : at + length] = syllables_of(given)
        return pinyin if tuple(syllables) == syllables_of(pinyin) else spelled(syllables)


@lru_cache(maxsize=50_000)
def _only_meaning(dictionary: Dictionary, key: str) -> Meaning | None:
    """Most words have one reading and one spelling, and so mean the same wherever they stand."""
    entries = dictionary.entries(key)
    if len({(entry.pinyin, entry.traditional) for entry in entries}) != 1:
        return None
    return Meaning(entries[0].pinyin or None, _english(entries, False) or None, "dictionary")


def _suits(entry: DictionaryEntry, name: Token) -> bool:
    """A lone character's entry is its surname's only for a person: 美 is also America."""
    surnames = [bool(_SURNAME.match(meaning)) for meaning in entry.meanings]
    return any(surnames) or len(name.key) > 1 if name.kind == "person" else not all(surnames)


def _english(entries: Sequence[DictionaryEntry], is_name: bool) -> str:
    """The meanings, with a surname last unless the word is a name here."""
    meanings = dict.fromkeys(meaning for entry in entries for meaning in entry.meanings)
    first, *others = sorted(
        meanings, key=lambda one: not is_name and bool(_SURNAME.match(one))
    ) or [""]
    for meaning in others:
        if len(first) + len(meaning) > _LONGEST_MEANING:
            break
        first += f"; {meaning}"
    return first
