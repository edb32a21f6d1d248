"""Show what to mend in some words' entries: python -m recipes.wordlist.review WORD... [-i CORPUS]

Leave-one-out shows the senses to merge or rewrite. A corpus shows the real shares, the uses that
the examples don't cover, and any missing sense.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

import ciyi
from ciyi.corpus.concordance.uses import Use
from ciyi.records import Dataset
from ciyi.training.encoding import encode_words
from ciyi.training.words import gather

_USES_OF_EACH_KIND = 8


def confusions(model: ciyi.Model, word: str) -> Iterator[tuple[str, str, str]]:
    """Each example that the others give to another sense: its sense, that one, and itself."""
    senses = model.senses(word)
    (encoded,) = encode_words(model.method, [*gather(Dataset(list(senses)), {}).values()])
    examples = [(sense, example) for sense in senses for example in sense.examples]
    heads = model.method.fit([encoded.with_uses(row == 0) for row in np.eye(len(examples))])
    for (sense, example), head, features in zip(examples, heads, encoded.features, strict=True):
        if (taken := senses[model.method.score([(head, features[None])]).senses.argmax()]) != sense:
            yield sense.sense, taken.sense, example


def review(model: ciyi.Model, word: str, uses: Sequence[Use]) -> Iterator[str]:
    counts = Counter(use.sense for use in uses)
    yield f"## {word}: {len(uses)} uses"
    for sense in model.senses(word):
        yield f"{sense.sense}: share {sense.share:g}, tagged {counts[sense.sense]} times"
    for meant, taken, example in confusions(model, word):
        yield f"  example of {meant}, taken for {taken}: {example}"
    unsure = [use for use in uses if (use.confidence or 1) < 0.9]
    rarer = [use for use in uses if use.sense != model.senses(word)[0].sense]
    kinds = {
        "far": sorted(uses, key=lambda use: -use.distance)[
            : min(len(uses) // 8, _USES_OF_EACH_KIND)
        ],
        "unsure": random.Random(0).sample(unsure, min(len(unsure), _USES_OF_EACH_KIND)),
        "rarer": random.Random(0).sample(rarer, min(len(rarer), _USES_OF_EACH_KIND)),
    }
    for use, kind in {use: kind for kind, chosen in kinds.items() for use in chosen}.items():
        yield f"  {kind}, as {use.sense}: {use.shown(14)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="+")
    parser.add_argument("-i", "--input", action="append", default=[])
    arguments = parser.parse_args()
    model = ciyi.load()
    for word in arguments.words:
        if len(model.senses(word)) < 2:
            parser.error(f"{word} has no senses to tell apart.")
        uses = ciyi.concordance(model, word, arguments.input).uses if arguments.input else []
        print(*review(model, word, uses), sep="\n")


if __name__ == "__main__":
    main()
