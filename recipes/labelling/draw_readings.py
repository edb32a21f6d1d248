"""Choose the uses of polyphones to be labelled with their readings."""

import re
from functools import cache
from itertools import islice

import numpy as np
import pypinyin

from recipes.labelling.corpus import Corpus
from recipes.labelling.store import Labels, Use
from recipes.sources import cedict
from recipes.sources.script import HAN

_COMMONEST = 60
_USES_OF_THE_COMMONEST = 60
_USES_OF_A_CHARACTER = 25
_USES_OF_A_WORD = 8
_HINT_CHARACTERS = 110
_DEAD = re.compile(r"(old|archaic|ancient|Japanese) variant of|\((archaic|old)\)")


def syllables_of(character: str) -> list[str]:
    style = pypinyin.Style.TONE3
    (found,) = pypinyin.pinyin(character, style, heteronym=True, neutral_tone_with_five=True)
    return [*found, *["r5"] * (character == "儿")]


@cache
def polyphones() -> dict[str, dict[str, str]]:
    """The characters and words with several live readings, and some meanings of each reading."""
    found = {}
    for word, entries in cedict.entries().items():
        if len(entries) < 2 or not all(map(HAN.match, word)):
            continue
        hints: dict[str, list[str]] = {}
        for reading, meanings in entries:
            is_live = not all(map(_DEAD.match, meanings.split("/")))
            is_known = len(word) > 1 or reading in syllables_of(word)
            if is_live and is_known and len(reading.split()) == len(word):
                hints.setdefault(reading, []).append(meanings[:_HINT_CHARACTERS])
        if len(hints) > 1:
            found[word] = {reading: "; ".join(meanings) for reading, meanings in hints.items()}
    return found


def polyphone_uses(labels: Labels, count: int, seed: int) -> list[Use]:
    """Up to `count` unlabelled uses whose reading no longer word of the dictionary settles."""
    corpus = Corpus(s for s in labels.sentences.values() if not s.held_out)
    random = np.random.default_rng(seed)
    labelled = {reading.key for reading in labels.readings()}
    places = {}
    for word in sorted(polyphones()):
        at = corpus.find(word)
        wanted = corpus.is_token(word, at) if len(word) > 1 else ~corpus.is_inside_a_word(word, at)
        places[word] = at[wanted]
    characters = [word for word in places if len(word) == 1]
    commonest = sorted(characters, key=lambda c: -corpus.weights(places[c]).sum())[:_COMMONEST]
    quotas = dict.fromkeys(characters, _USES_OF_A_CHARACTER)
    quotas |= dict.fromkeys(commonest, _USES_OF_THE_COMMONEST)

    def is_new(use: Use) -> bool:
        return not any((use.sentence.id, offset) in labelled for offset in range(*use.ranges[0]))

    by_need = []  # a short count trims every word's quota by the same part
    for word, at in places.items():
        quota = quotas.get(word, _USES_OF_A_WORD)
        uses = (corpus.use(word, position, "random") for position in corpus.shuffled(at, random))
        by_need += [(n / quota, use) for n, use in enumerate(islice(filter(is_new, uses), quota))]
    return [use for _, use in sorted(by_need, key=lambda pair: pair[0])[:count]]
