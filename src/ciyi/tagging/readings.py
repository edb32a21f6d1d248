"""A reading and a meaning for each word that has no sense of the lexicon's."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ciyi.lexicon.dictionary import Dictionary
from ciyi.lexicon.polyphones import SURNAME, Polyphones
from ciyi.records import DictionaryEntry, Meaning, Sense
from ciyi.tagging.method import ScoresReadings
from ciyi.tagging.pieces import fewest_pieces
from ciyi.tagging.tokens import NAME_KINDS, NUMBER, PIECE, UNKNOWN, WORD, Token
from ciyi.text.batch import Batch
from ciyi.text.characters import is_han
from ciyi.text.folding import script_of
from ciyi.text.pinyin import rare_reading, spelled, syllables_of

_LONGEST_MEANING = 160  # characters, after which an entry's further meanings are left out
_LONGEST_CHINESE_NAME = 4
_BEFORE_A_SURNAME = "小老阿"
_USUAL_BONUS = 1.0  # in log-odds: a head has seen few uses, and the table is a second opinion
_SURNAME = re.compile(r"(?:two-character |\S+ )?surname ")
_ERHUA = Meaning("r", "(suffix, read as part of the syllable before it)", "dictionary")

_Entries = Sequence[DictionaryEntry]


@dataclass(frozen=True)
class Reader:
    """Reads the words of one batch: by the user, else by the dictionary, else by character."""

    batch: Batch
    dictionary: Dictionary
    polyphones: Polyphones
    users: Mapping[str, str]
    scorer: ScoresReadings | None

    def of_sense(self, token: Token, sense: Sense) -> Meaning:
        pinyin = sense.pinyin or self.of_word(token).pinyin or ""
        return Meaning(self._overruled(token.key, pinyin), sense.en, "lexicon", sense.pos or None)

    def of_word(self, token: Token) -> Meaning:
        is_plain = token.kind == WORD and self.polyphones.usual(token.key) is None
        meaning = (is_plain and _only_meaning(self.dictionary, token.key)) or self._meaning(token)
        if self.users and meaning.pinyin:
            return meaning._replace(pinyin=self._overruled(token.key, meaning.pinyin))
        return meaning

    def _meaning(self, token: Token) -> Meaning:
        is_name = token.kind in NAME_KINDS
        pos = "PROPN" if is_name else "NUM" if token.kind == NUMBER else None
        entries = self._entries(token)
        if is_name:  # what an ordinary word means says nothing of a name that is spelled like it
            entries = [entry for entry in entries if entry.is_name and _suits(entry, token)]
        if entries:
            pinyin, entries = self._read(
                token, entries, SURNAME if token.kind == "person" else token.kind
            )
            return (
                _ERHUA
                if pinyin == "r"
                else Meaning(pinyin, _english(entries, is_name), "dictionary", pos)
            )
        pieces = list(self._pieces(token))
        pinyin = spelled(syllable for reading, _ in pieces for syllable in syllables_of(reading))
        en = token.kind if is_name else None
        if token.kind == UNKNOWN:  # no list has it, but its pieces say much
            firsts = (own[0].meanings[:1] for reading, own in pieces if own and reading != "r")
            en = "lit. " + " + ".join(
                meaning.split(";")[0] for first in firsts for meaning in first
            )
        return Meaning(pinyin or None, en or None, None, pos)

    def _entries(self, token: Token) -> _Entries:
        """The dictionary's entries, less those that the script has ruled out."""
        entries = self.dictionary.entries(token.key)
        if len({entry.traditional for entry in entries}) < 2:
            return entries
        mention = self.batch.mention(token.ranges, token.key)
        if mention.written == token.key and script_of(mention.surroundings) != "traditional":
            return entries
        return [entry for entry in entries if entry.traditional == mention.written] or entries

    def _pieces(self, token: Token) -> Iterator[tuple[str, _Entries]]:
        """A word that the dictionary lacks, read by the words and characters that it has."""
        is_person, start = token.kind == "person", token.start
        surname_at = start + (len(token.key) == 2 and token.key[0] in _BEFORE_A_SURNAME)

        def is_listed(key: str) -> bool:
            return any(e.is_name or not is_person for e in self.dictionary.entries(key))

        for key in fewest_pieces(token.key, is_listed):
            piece = Token(start, start + len(key), key, PIECE)
            entries, role = self._entries(piece), token.kind
            if is_person and start == surname_at and len(token.key) <= _LONGEST_CHINESE_NAME:
                role = SURNAME
            if token.kind in NAME_KINDS and (len(key) > 1 or role == SURNAME):
                entries = [entry for entry in entries if entry.is_name] or entries
            if entries:
                yield self._read(piece, entries, role)
            elif is_han(key) and (rare := rare_reading(key)):
                yield rare, ()
            start = piece.end

    def _read(self, token: Token, entries: _Entries, role: str) -> tuple[str, _Entries]:
        """The reading here, and the entries that go with it."""
        reading = self._settled(token, role) or self._likeliest(token, entries)
        return reading, [entry for entry in entries if entry.pinyin == reading] or entries

    def _settled(self, token: Token, role: str) -> str | None:
        """Of a character that is not free, by the string or the kind of name that it is in."""
        if len(token.key) > 1 or token.kind == WORD:
            return None
        if reading := self.polyphones.in_string(self.batch.text, token.start):
            return reading
        if token.key == "儿" and role in (PIECE, UNKNOWN):
            return "r" if is_han(self.batch.text[token.start - 1]) else "ér"
        if role == SURNAME:
            return self.polyphones.in_name(token.key, SURNAME)
        if role in NAME_KINDS:
            return self.polyphones.in_name(token.key, role) or self.polyphones.usual(token.key)
        return None

    def _likeliest(self, token: Token, entries: _Entries) -> str:
        readings = list(dict.fromkeys(entry.pinyin for entry in entries))
        usual = self.polyphones.usual(token.key)
        if usual and all(entry.pinyin != usual for entry in self.dictionary.entries(token.key)):
            return usual  # the dictionary has it wrong
        if len(readings) == 1:
            return readings[0]
        scores = self.scorer.reading_scores(token.key, token.ranges) if self.scorer else {}
        if usual in readings and usual not in scores:
            return usual
        return max(readings, key=lambda r: scores.get(r, -99) + _USUAL_BONUS * (r == usual))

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


def _english(entries: _Entries, is_name: bool) -> str:
    """The meanings, with a surname last unless the word is a name here."""
    meanings = dict.fromkeys(meaning for entry in entries for meaning in entry.meanings)
    ordered = sorted(meanings, key=lambda one: not is_name and bool(_SURNAME.match(one)))
    english, *others = ordered or [""]
    for meaning in others:
        if len(english) + len(meaning) > _LONGEST_MEANING:
            break
        english += f"; {meaning}"
    return english
