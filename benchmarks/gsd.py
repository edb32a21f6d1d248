"""Meanings, names and cuts against UD Chinese-GSDSimp: python -m benchmarks.gsd"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import conllu

import ciyi
from benchmarks.inputs import data_folder
from benchmarks.scoring import Tally, cut_around, in_context, main
from ciyi.text.characters import is_han


class Gold(NamedTuple):
    start: int
    end: int
    pos: str


class Sentence(NamedTuple):
    text: str
    gold: Sequence[Gold]
    words: Sequence[ciyi.Word]

    def described(self, start: int, end: int) -> tuple[str, str]:
        return in_context(self.text, start, end), cut_around(self.words, start, end)

    def is_han(self, start: int, end: int) -> bool:
        return all(map(is_han, self.text[start:end]))


def treebank(model: ciyi.Model) -> Iterator[Tally]:
    path = data_folder() / "data/gsd/zh_gsdsimp-ud-dev.conllu"
    trees = conllu.parse(path.read_text(encoding="utf-8"))
    texts = [tree.metadata["text"] for tree in trees]
    tagged = model.tag_many(texts, all_words=True)
    sentences = [*map(Sentence, texts, map(_gold, trees), tagged)]
    yield from meanings(sentences)
    yield from names(sentences)
    yield from straddling(sentences)


def _gold(tree: conllu.TokenList) -> list[Gold]:
    found, end = [], 0
    for token in tree:
        start = tree.metadata["text"].index(token["form"], end)
        found.append(Gold(start, end := start + len(token["form"]), token["upos"]))
    return found


def meanings(sentences: Sequence[Sentence]) -> tuple[Tally, Tally]:
    any_meaning = Tally("Han gold words, names and numbers aside, with a meaning throughout")
    own_meaning = Tally("The same, not counting a name's kind as a meaning")
    for one in sentences:
        word_at = {at: word for word in one.words for at in range(word.start, word.end)}
        for start, end, pos in one.gold:
            if pos not in ("PROPN", "NUM") and one.is_han(start, end):
                over = [*map(word_at.get, range(start, end))]
                any_meaning.add(all(w and w.en for w in over), *one.described(start, end))
                own_meaning.add(all(w and w.source for w in over), *one.described(start, end))
    return any_meaning, own_meaning


def names(sentences: Sequence[Sentence]) -> tuple[Tally, Tally]:
    """This treebank parts a surname from a given name, where others keep the two together."""
    apart = Tally("Gold names with a piece tagged as a common word", counts_errors=True)
    whole = Tally("The same, with neighbouring names as one", counts_errors=True)
    for one in sentences:
        common = [w for w in one.words if w.sense and "PROPN" not in (w.pos or "")]
        spans = [(start, end) for start, end, pos in one.gold if pos == "PROPN"]
        for tally, own in ((apart, spans), (whole, _joined(spans))):
            for start, end in (span for span in own if one.is_han(*span)):
                inside = (w for w in common if start <= w.start and w.end <= end)
                has_piece = any(w.end - w.start < end - start for w in inside)
                tally.add(not has_piece, *one.described(start, end))
    return apart, whole


def _joined(spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    joined: list[tuple[int, int]] = []
    for start, end in spans:
        joined.append((joined.pop()[0] if joined and joined[-1][1] == start else start, end))
    return joined


def straddling(sentences: Sequence[Sentence]) -> tuple[Tally, Tally]:
    """Joining whole gold words is no fault, since the treebank cuts finer than a dictionary."""
    every = Tally("Our words that straddle a gold cut", counts_errors=True)
    with_sense = Tally("The same, of those with a sense", counts_errors=True)
    for one in sentences:
        cuts = {at for gold in one.gold for at in (gold.start, gold.end)}
        for word in one.words:
            has_cut = not cuts.isdisjoint(range(word.start + 1, word.end))
            theirs = (one.text[a:b] for a, b, _ in one.gold if a < word.end and word.start < b)
            described = in_context(one.text, word.start, word.end), " ".join(theirs)
            for tally in (every, with_sense) if word.sense else (every,):
                tally.add(not has_cut or {word.start, word.end} <= cuts, *described)
    return every, with_sense


if __name__ == "__main__":
    main(__doc__, treebank)
