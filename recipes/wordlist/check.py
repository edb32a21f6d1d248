"""Check lexicon files against docs/lexicon.md: python -m recipes.wordlist.check [FILE...]"""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import pypinyin

from ciyi.errors import CiyiError
from ciyi.records import Sense
from ciyi.text.folding import fold
from ciyi.text.pinyin import syllables_of
from recipes.wordlist.files import (
    LEXICON,
    dropped_slugs,
    home,
    lexicon_files,
    read_words,
    released_slugs,
)

FEWEST_EXAMPLES = 6
FEWEST_SPLIT_EXAMPLES = 2

_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_TAG = "ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|SCONJ|SYM|VERB|X"
_TAGS = re.compile(f"({_TAG})(/({_TAG}))*")
_MARK = re.compile("【([^【】]*)】")
# Readings that pypinyin lacks.
_ALSO_SAID = {
    "儿": "r5",
    "怼": "dui3",
    "拽": "zhuai3",
    "拗": "ao1",
    "操": "cao4",
    "虎": "hu1",
    "好": "hao1",
    "腾": "teng1",
    "诶": "ei4",
}


def problems(paths: Sequence[Path]) -> Iterator[str]:
    filed = lexicon_files()
    words: Counter[str] = Counter()
    examples: Counter[str] = Counter()
    for path in paths:
        try:
            entries = read_words(path)
        except CiyiError as error:
            yield str(error)
            continue
        for word, senses in entries.items():
            words[fold(word)] += 1
            examples.update(example for sense in senses for example in sense.examples)
            yield from (f"{path.name}: {word}: {problem}" for problem in _of_word(senses))
            if path.resolve().parent == LEXICON and path.name != home(senses, filed).name:
                yield f"{path.name}: {word}: belongs in {home(senses, filed).name}"
    if list(paths) == filed:
        lost = (word for word in released_slugs() if fold(word) not in words)
        yield from (f"{word}: is released, and must stay" for word in lost)
    yield from (f"{word}: in several files" for word, times in words.items() if times > 1)
    yield from (f"{example}: repeated" for example, times in examples.items() if times > 1)


def _of_word(senses: list[Sense]) -> Iterator[str]:
    shares = [sense.share or 0 for sense in senses]
    if len({sense.sense for sense in senses}) < len(senses):
        yield "a slug is repeated"
    yield from (f"{slug}: is released, and must stay" for slug in dropped_slugs(senses))
    if min(shares) <= 0 or not 95 <= sum(shares) <= 105:
        yield "every sense needs a share, and they must sum to about 100"
    if shares != sorted(shares, reverse=True):
        yield "the senses are not in order of share"
    for sense in senses:
        yield from (f"{sense.sense}: {problem}" for problem in _of_sense(sense, len(senses) > 1))


def _of_sense(sense: Sense, ambiguous: bool) -> Iterator[str]:
    if not _SLUG.fullmatch(sense.sense):
        yield "not a lower-case English slug"
    if not _TAGS.fullmatch(sense.pos):
        yield f"{sense.pos} is not a Universal Dependencies tag"
    if not sense.gloss or not sense.en or sense.word in sense.gloss:
        yield "needs an English gloss, and a Chinese one without the headword"
    if not _is_its_reading(sense.pinyin, sense.word):
        yield f"{sense.pinyin} is not among the characters' readings"
    for spelling in re.findall(r"\w+", sense.traditional):
        if fold(spelling) != fold(sense.word) and not _is_its_reading(sense.pinyin, spelling):
            yield f"{spelling} is not a traditional spelling of the word"
    yield from _of_examples(sense, ambiguous)


def _of_examples(sense: Sense, ambiguous: bool) -> Iterator[str]:
    splits = re.findall(r"[\w/]+", sense.splits)
    for split in splits:
        if "/" not in split or not all(split.split("/")) or split.replace("/", "") != sense.word:
            yield f"splits must be the headword with a / where it comes apart, not {split}"
    marked = ["/".join(_MARK.findall(example)) for example in sense.examples]
    for example, parts in zip(sense.examples, marked, strict=True):
        if (turned := "/".join(reversed(parts.split("/")))) in splits:  # the object came first
            parts = turned
        if parts.replace("/", "") != sense.word:
            yield f"{example} doesn't mark the headword as it is written"
        elif "】【" in example:
            yield f"{example} has nothing between its parts, so it takes one mark"
        elif "/" in parts and parts not in splits:
            yield f"{example} comes apart as {parts}, which splits doesn't list"
    if ambiguous:
        if len(sense.examples) < FEWEST_EXAMPLES:
            yield f"needs {FEWEST_EXAMPLES} examples"
    elif splits:
        if sum("/" in parts for parts in marked) < FEWEST_SPLIT_EXAMPLES:
            yield f"needs {FEWEST_SPLIT_EXAMPLES} examples in which it is split"
    elif sense.examples:
        yield "a word's only sense takes no examples, unless it has splits"


def _is_its_reading(pinyin: str, word: str) -> bool:
    """Also that it comes apart into one syllable a character, for which fāng'àn needs its '."""
    syllables = syllables_of(pinyin)
    if len(syllables) != len(word) or pinyin != pinyin.lower():
        return False
    for character, syllable in zip(word, syllables, strict=True):
        (toned,) = pypinyin.pinyin(character, pypinyin.Style.TONE3, heteronym=True)
        neutral = [one.rstrip("1234") + "5" for one in toned]
        if syllable not in (*toned, *neutral, _ALSO_SAID.get(character)):
            return False
    return True


if __name__ == "__main__":
    sys.exit("\n".join(problems([*map(Path, sys.argv[1:])] or lexicon_files())) or None)
