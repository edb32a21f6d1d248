"""Check lexicon files against docs/lexicon.md: python -m recipes.wordlist.check [FILE...]"""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

import pypinyin

from ciyi.records import Sense
from ciyi.text.folding import fold
from ciyi.text.targets import locate
from recipes.wordlist.files import LEXICON, home, lexicon_files, read_words

FEWEST_EXAMPLES = 6

_SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_TAG = "ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|SCONJ|SYM|VERB|X"
_TAGS = re.compile(f"({_TAG})(/({_TAG}))*")
_TONE_MARKS = dict.fromkeys(map(ord, "\u0304\u0301\u030c\u0300"))


def problems(paths: Sequence[Path]) -> Iterator[str]:
    filed = lexicon_files()
    words: Counter[str] = Counter()
    examples: Counter[str] = Counter()
    for path in paths:
        for word, senses in read_words(path).items():
            words[fold(word)] += 1
            examples.update(example for sense in senses for example in sense.examples)
            yield from (f"{path.name}: {word}: {problem}" for problem in _of_word(senses))
            if path.resolve().parent == LEXICON and path.name != home(senses, filed).name:
                yield f"{path.name}: {word}: belongs in {home(senses, filed).name}"
    yield from (f"{word}: in several files" for word, times in words.items() if times > 1)
    yield from (f"{example}: repeated" for example, times in examples.items() if times > 1)


def _of_word(senses: list[Sense]) -> Iterator[str]:
    shares = [sense.share or 0 for sense in senses]
    if len({sense.sense for sense in senses}) < len(senses):
        yield "a slug is repeated"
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
    if re.sub("[ '’-]", "", sense.pinyin) not in _readings(sense.word):
        yield f"{sense.pinyin} is not among the characters' readings"
    if ambiguous and len(sense.examples) < FEWEST_EXAMPLES:
        yield f"needs {FEWEST_EXAMPLES} examples"
    if sense.examples and not ambiguous:
        yield "a word's only sense takes no examples"
    for example in sense.examples:
        text, start, end, _ = locate(example)
        if text[start:end] != sense.word:
            yield f"{example} doesn't mark the headword as it is written"


def _readings(word: str) -> set[str]:
    choices = []
    for character in word:
        (toned,) = pypinyin.pinyin(character, heteronym=True)
        neutral = [unicodedata.normalize("NFD", one).translate(_TONE_MARKS) for one in toned]
        choices.append([*toned, *neutral, *["r"] * (character == "儿")])
    return {unicodedata.normalize("NFC", "".join(parts)) for parts in product(*choices)}


if __name__ == "__main__":
    sys.exit("\n".join(problems([*map(Path, sys.argv[1:])] or lexicon_files())) or None)
