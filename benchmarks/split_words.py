"""Split words found, and chance meetings taken for them: python -m benchmarks.split_words

The sentences of split_words.tsv are model-written, and nothing is trained on them.
"""

from collections.abc import Iterator
from pathlib import Path

import ciyi
from benchmarks.scoring import Tally, cut_around, main, read_table
from ciyi.text.line import key_of
from ciyi.text.targets import locate

CASES = Path(__file__).with_suffix(".tsv")


def split_words(model: ciyi.Model, path: Path = CASES) -> Iterator[Tally]:
    rows = read_table(path)
    targets = [locate(row["text"], row["word"]) for row in rows]
    found = Tally("Split uses found")
    mistaken = Tally("Chance meetings taken for one", counts_errors=True)
    tagged = model.tag_many((target.text for target in targets), all_words=True)
    for row, target, words in zip(rows, targets, tagged, strict=True):
        key = key_of(row["word"])
        splits = {word.parts for word in words if word.parts and key_of(word.word) == key}
        is_listed = any(split.replace("/", "") == key for split in model.lexicon.splits)
        cut = cut_around(words, target.start, target.end) if is_listed else "not a split word here"
        if row["label"] == "+":
            found.add(target.ranges in splits, row["word"], row["text"], cut)
        else:  # joining either marked part to anything is the mistake
            is_taken = any(part in target.ranges for parts in splits for part in parts)
            mistaken.add(not is_taken, row["word"], row["text"], cut)
    yield from (found, mistaken)


if __name__ == "__main__":
    main(__doc__, split_words)
