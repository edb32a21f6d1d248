"""Choose the cut's settings on the sentences that the finder was not trained on."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from ciyi.lexicon.builtin import BuiltInText
from ciyi.lexicon.dictionary import default_dictionary
from ciyi.lexicon.layers import Lexicon
from ciyi.methods.contextual import as_part
from ciyi.tagging.candidates import find_candidates
from ciyi.tagging.cut import Cut
from ciyi.tagging.method import CutSettings, Evidence
from ciyi.tagging.senses import is_name
from ciyi.tagging.tokens import NAME_KINDS, UNKNOWN, WORD, Token
from ciyi.tagging.vectors import character_vectors
from ciyi.text.batch import batch_around
from recipes.fitting.boundaries import NO_NAME, Stretch, stretches
from recipes.fitting.data import Inputs, load_data, validates
from recipes.fitting.parts import method_of, save_parts

_CHOICES = {
    "unknown_cost": (-1, -0.5, 0, 1),
    "cut_cost": (0, 0.3, 0.6, 0.9, 1.2),
    "name_weight": (0.4, 0.6, 0.8),
    "name_cost": (-1.5, -0.75, 0, 1),
}
_DOUBTS = (0.7, 0.85, 1, 1.15, 1.3, 1.5, 1.8)


def tune_cut(output: Path, inputs: Inputs, text: Path, encoder: Path, finder: Path) -> None:
    """For the most right answers to: does this word of the lexicon stand free here?"""
    data, method = load_data(inputs), method_of(encoder, finder)
    held = [one for one in stretches(data) if validates(one.mention.line) and one.weight >= 1]
    batch, places = batch_around([one.mention for one in held])
    candidates = find_candidates(batch, Lexicon(), BuiltInText(text), default_dictionary())
    gaps, names = method.finder.read(
        batch, candidates.listed, character_vectors(method.encoder, batch)
    )
    common = {key for key, senses in data.senses.items() if not any(map(is_name, senses))}
    is_judged, free = _judged(held, [ranges[0][0] for ranges in places], batch.text, common)

    is_no_name = np.zeros(len(batch.text), bool)
    for one, ((start, end),) in zip(held, places, strict=True):
        is_no_name[start:end] = np.equal(one.kinds, NO_NAME)

    def cut(settings: CutSettings) -> list[Token]:
        return Cut(batch, candidates, Evidence(gaps, names, (), settings)).tokens

    def tagged(tokens: list[Token]) -> list[Token]:
        kept = (t for t in tokens if t.kind not in (UNKNOWN, *NAME_KINDS) and t.key in common)
        return [token for token in kept if is_judged(token)]

    @cache
    def errors(settings: CutSettings) -> int:
        """A false name counts too, or doubtful words would all be called names."""
        tokens = cut(settings)
        found = {token[:2] for token in tagged(tokens)}
        false_names = sum(is_no_name[t.start : t.end].all() for t in tokens if t.kind in NAME_KINDS)
        return len(found ^ free) + false_names

    def loss(settings: CutSettings) -> float:
        tokens = [token for token in tagged(cut(settings)) if token.kind == WORD]
        chances = np.array([token.standing * (1 - token.name_chance) for token in tokens])
        is_right = np.array([token[:2] in free for token in tokens])
        return float(-np.log(np.where(is_right, chances, 1 - chances) + 2e-3).mean())

    settings = CutSettings()
    for name, values in [*_CHOICES.items()] * 2:  # each in turn, twice over
        settings = min((settings._replace(**{name: value}) for value in values), key=errors)
    settings = min((settings._replace(doubt=doubt) for doubt in _DOUBTS), key=loss)
    found = {token[:2] for token in tagged(cut(settings))}
    print(f"  {settings}: {len(found - free)} wrong and {len(free - found)} missed of {len(free)}")
    save_parts(output, as_part("cut", {n: float(v) for n, v in settings._asdict().items()}))


def _judged(
    held: Sequence[Stretch], starts: Sequence[int], text: str, common: set[str]
) -> tuple[Callable[[Token], bool], set[tuple[int, int]]]:
    """Whether the labels settle a token, and the spans that they say are free common words."""
    spans, free, in_sentences = set(), set(), set()
    for one, start in zip(held, starts, strict=True):
        end = start + len(one.kinds)
        spans.add((start, end))
        if one.gaps[0] < 0 and 1 in one.gaps:  # a whole sentence
            in_sentences.update(range(start, end))
            ends = [start, *(start + n for n, gap in enumerate(one.gaps) if gap == 1), end]
            free |= {(a, b) for a, b in pairwise(ends) if one.kinds[a - start] <= 1}
        elif one.gaps[0] == 1 and one.kinds[0] <= 1:
            free.add((start, end))
    free = {(start, end) for start, end in free if text[start:end] in common}
    return lambda token: token.start in in_sentences or token[:2] in spans, free
