"""Readings against CPP's polyphones and Baker's sentences: python -m benchmarks.readings"""

import re
from collections.abc import Iterator, Sequence

from pypinyin import Style, lazy_pinyin

import ciyi
from benchmarks.inputs import data_folder
from benchmarks.scoring import Tally, in_context, main
from ciyi.text.characters import is_han

_MARK = "▁"

Syllables = Sequence[str | None]


def cpp(model: ciyi.Model) -> Iterator[Tally]:
    marked = _lines("data/cpp/dev.sent")
    golds = [line.replace("u:", "v") for line in _lines("data/cpp/dev.lb")]
    texts = [line.replace(_MARK, "") for line in marked]
    for system, lines in _systems(model, texts).items():
        tally = Tally(f"CPP's polyphones, {system}", lists_errors=system == "ciyi")
        for line, text, gold, found in zip(marked, texts, golds, lines, strict=True):
            at = line.index(_MARK)
            tally.add(found[at] == gold, text[at], gold, found[at], in_context(text, at, at + 1))
        yield tally


def baker(model: ciyi.Model) -> Iterator[Tally]:
    """Leaves out sentences whose syllables don't match their characters in number."""
    lines = _lines("data/baker/part.txt")
    texts = (re.sub(r"#\d", "", line.partition("\t")[2]) for line in lines[::2])
    pairs = zip(texts, map(str.split, lines[1::2]), strict=True)
    kept = [(text, gold) for text, gold in pairs if len(_han_places(text)) == len(gold)]
    for system, read in _systems(model, [text for text, _ in kept]).items():
        tally = Tally(f"Baker's sentences wholly right, {system}", lists_errors=system == "ciyi")
        for (text, gold), found in zip(kept, read, strict=True):
            wrong = [
                f"{text[at]} {spoken} {found[at]}"
                for at, spoken in zip(_han_places(text), gold, strict=True)
                if not is_forgiven(text[at], spoken, found[at])
            ]
            tally.add(not wrong, "; ".join(wrong), text)
        yield tally


def is_forgiven(character: str, spoken: str, found: str | None) -> bool:
    """A neutral tone on either side, a third tone said as a second, and the tones of 一 and 不."""
    if not found or found[:-1] != spoken[:-1]:
        return False
    tones = found[-1] + spoken[-1]
    return found == spoken or "5" in tones or tones == "32" or character in "一不"


def _systems(model: ciyi.Model, texts: list[str]) -> dict[str, list[Syllables]]:
    theirs = [lazy_pinyin(t, Style.TONE3, errors=list, neutral_tone_with_five=True) for t in texts]
    return {"ciyi": list(model.pinyin_many(texts, style="numbers")), "pypinyin": theirs}


def _han_places(text: str) -> list[int]:
    return [at for at, character in enumerate(text) if is_han(character)]


def _lines(name: str) -> list[str]:
    return (data_folder() / name).read_text(encoding="utf-8").rstrip("\n").split("\n")


if __name__ == "__main__":
    main(__doc__, cpp, baker)
