"""A line's words as a syllable for each of its characters."""

import re
from collections.abc import Iterator, Sequence

from ciyi.records import Meaning, Word
from ciyi.text.characters import HAN, is_han
from ciyi.text.folding import fold
from ciyi.text.pinyin import rare_reading, styled, syllables_of
from ciyi.text.sandhi import as_spoken

_Read = dict[int, str]  # one word's syllables, by their places in the text

_ALL_HAN = re.compile(f"[{HAN}]+").fullmatch
_OTHER_LETTERS = re.compile("[A-Za-z]+")


def syllables(
    text: str, words: Sequence[Word], style: str = "marks", sandhi: bool = False
) -> list[str | None]:
    """An item for each character of `text`, None where it is not Han. `words` are all of its."""
    found: list[str | None] = [None] * len(text)
    read = [_read(word, text) for word in words]
    for word in _spoken(read, text) if sandhi else read:
        for at, syllable in word.items():
            found[at] = styled(syllable, style)
    return found


def part_reading(word: Word, text: str, pinyin: str) -> str:
    """What one part of a split word has of the whole word's `pinyin`."""
    read = _read(word._replace(meaning=Meaning(pinyin)), text)
    return "".join(styled(syllable, "marks") for syllable in read.values())


def _read(word: Word, text: str) -> _Read:
    given = syllables_of(word.pinyin or "")
    if not word.parts and len(given) == len(word.text) and _ALL_HAN(word.text):
        return dict(enumerate(given, word.start))
    ranges = word.parts or ((word.start, word.end),)
    if word.parts and not word.word.startswith(fold(text[slice(*ranges[0])])):
        ranges = ranges[::-1]  # its object came first
    places = [at for start, end in ranges for at in range(start, end) if is_han(fold(text[at]))]
    if len(given) != len(places):  # a lexicon may write kǎlā OK
        letters = "|".join(_OTHER_LETTERS.findall(word.word)) or "$"
        given = syllables_of(re.sub(letters, " ", word.pinyin or "", count=1, flags=re.IGNORECASE))
    if len(given) != len(places):
        given = tuple(rare_reading(fold(text[at])) or "" for at in places)
    pairs = zip(places, given, strict=True)
    return {at: syllable for at, syllable in pairs if syllable and word.start <= at < word.end}


def _spoken(words: Sequence[_Read], text: str) -> Iterator[_Read]:
    folded = fold(text)
    for phrase in _phrases(words, text):
        keys = ["".join(folded[at] for at in word) for word in phrase]
        written = {at: syllable for word in phrase for at, syllable in word.items()}
        yield dict(zip(written, as_spoken(keys, list(written.values())), strict=True))


def _phrases(words: Sequence[_Read], text: str) -> Iterator[list[_Read]]:
    """Runs of words with nothing printed between them."""
    phrase: list[_Read] = []
    for word in filter(None, words):
        between = text[max(phrase[-1]) + 1 : min(word)] if phrase else ""
        if any(character.isprintable() or character.isspace() for character in between):
            yield phrase
            phrase = []
        phrase.append(word)
    yield phrase
