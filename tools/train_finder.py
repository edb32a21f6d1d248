"""Train the word finder on model-labelled boundaries and spans: python -m tools.train_finder"""

import csv
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from benchmarks import public_text
from ciyi.encoder.run import Encoder
from ciyi.methods.finder import CLUES, clues, may_be_chance
from ciyi.progress import chunks
from ciyi.records import Weights
from ciyi.text import segmenter
from ciyi.text.line import Context, Line, Span
from ciyi.text.targets import locate
from recipes.wordlist.files import lexicon_files, read_words
from tools.shipped import chosen_encoders, replace_part, shipped_method

_HIDDEN, _DROPOUT, _RATE, _EPOCHS, _BATCH = 64, 0.15, 3e-3, 16, 512
_SPAN_WEIGHT, _MARK_WEIGHT = 4.0, 1.0  # against one gap of a cut sentence
_VALIDATION_SHARE = 0.06


class Claim(NamedTuple):
    """That these gaps of a window are boundaries, and those aren't; or that this is false."""

    window: str
    cuts: tuple[int, ...]
    joins: tuple[int, ...]
    holds: bool
    weight: float


def _rows(name: str) -> Iterator[tuple[Line, int, dict[str, str]]]:
    with Path(__file__).with_name(name).open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            yield (
                Line(public_text.lines(row["source"])[int(row["line"]) - 1]),
                int(row["start"]),
                row,
            )


def cut_sentences() -> Iterator[Claim]:
    for line, start, row in _rows("boundaries.tsv"):
        ends = [*accumulate(map(int, row["word_lengths"].split()))]
        window = line.folded[start : start + ends[-1]]
        yield from (Claim(window, (gap,), (), gap in ends, 1) for gap in range(1, len(window)))


def hard_spans() -> Iterator[Claim]:
    """Spans, most of which an earlier finder was unsure of, each labelled as a word or not.

    Labellers differ on whether a phrase is fixed, so where the lexicon marks a word inside the
    same phrase, the lexicon decides.
    """
    opened = {_phrase_around(context) for context, _ in _examples()} - {None}
    for line, start, row in _rows("spans.tsv"):
        context = Span(line, start, start + int(row["length"])).context()
        is_word = row["is_word"] == "yes" or _phrase_around(context) in opened
        yield _word_claim(context, is_word, _SPAN_WEIGHT)


def lexicon_marks() -> Iterator[Claim]:
    """Each sense's last example, and every example whose free word jieba would hide."""
    for context, is_last in _examples():
        cuts = {0, *(token.end for token in segmenter.tokens(context.window))}
        if is_last or not cuts >= {context.start, context.end}:
            yield _word_claim(context, True, _MARK_WEIGHT)


@cache
def _examples() -> list[tuple[Context, bool]]:
    """Each of the lexicon's examples, and whether it is its sense's last."""
    examples = []
    for path in lexicon_files():
        for sense in (sense for senses in read_words(path).values() for sense in senses):
            for example in sense.examples:
                text, *place = locate(example)
                examples.append((Span(Line(text), *place).context(), example == sense.examples[-1]))
    return examples


def _phrase_around(context: Context) -> Context | None:
    """A span of several characters, within the longer jieba token that holds it, if any does."""
    window, start, end = context
    for first, last, _ in segmenter.tokens(window):
        if first <= start and end <= last and 1 < end - start < last - first:
            return Context(window[first:last], start - first, end - first)
    return None


def _word_claim(context: Context, holds: bool, weight: float) -> Claim:
    window, start, end = context
    edges = tuple(gap for gap in (start, end) if 0 < gap < len(window))
    return Claim(window, edges, (start + 1,) * may_be_chance(window[start:end]), holds, weight)


class _Network(nn.Module):
    """`Finder`, over a table of every character's vector and clues."""

    def __init__(self, vectors: Tensor, character_clues: Tensor) -> None:
        super().__init__()
        self.centre, self.scale = (
            vectors[:50_000].float().mean(0),
            4 / vectors[:50_000].float().var(0).sum().sqrt(),
        )
        self.vectors, self.clues = vectors, character_clues
        self.of_vector = nn.ModuleList(
            nn.Linear(vectors.shape[1], _HIDDEN, bias=False) for _ in "lr"
        )
        self.of_clue = nn.ModuleList(nn.EmbeddingBag(CLUES, _HIDDEN, mode="sum") for _ in "lr")
        self.output = nn.Linear(_HIDDEN, 1)
        for table in self.of_clue:
            nn.init.normal_(table.weight, std=0.05)

    def forward(self, gaps: Tensor, signs: Tensor) -> Tensor:
        """Each claim's probability. A gap is the row after it, and a sign of 0 is padding."""
        used = signs != 0
        hidden = 0
        for rows, of_vector, of_clue in zip(
            (gaps[used] - 1, gaps[used]), self.of_vector, self.of_clue, strict=True
        ):
            vectors = (self.vectors[rows] - self.centre) * self.scale
            hidden += of_vector(functional.dropout(vectors, _DROPOUT, self.training)) + of_clue(
                self.clues[rows]
            )
        scores = self.output(functional.dropout(hidden.relu(), _DROPOUT, self.training))[:, 0]
        return (
            torch.ones(signs.shape).masked_scatter(used, (scores * signs[used]).sigmoid()).prod(1)
        )

    @torch.no_grad()
    def exported(self) -> Weights:
        of_vector = torch.cat([side.weight for side in self.of_vector]).T * self.scale
        of_clue = torch.cat([side.weight for side in self.of_clue], dim=1)
        of_clue[-2:] -= self.centre @ of_vector  # a character has exactly one of these two clues
        parts = {
            "vectors": of_vector,
            "clues": of_clue,
            "output": self.output.weight[0],
            "bias": self.output.bias,
        }
        return {name: part.half().numpy() for name, part in parts.items()}


def train(encoder: Encoder, claims: Sequence[Claim]) -> Weights:
    torch.manual_seed(0)
    windows = list(dict.fromkeys(claim.window for claim in claims))
    starts = dict(zip(windows, accumulate(map(len, windows), initial=0), strict=False))
    batches = ((batch, encoder.encode(batch)) for batch in chunks(windows, 1000))
    vectors = np.concatenate(
        [found[w].astype(np.float16) for batch, found in batches for w in batch]
    )
    network = _Network(torch.from_numpy(vectors), torch.tensor(clues(windows)))
    gaps = torch.tensor(
        [[starts[c.window] + gap for gap in (*c.cuts, *c.joins, 0, 0, 0)[:3]] for c in claims]
    )
    signs = torch.tensor([([1] * len(c.cuts) + [-1] * len(c.joins) + [0] * 3)[:3] for c in claims])
    holds, weights = (
        torch.tensor([float(getattr(c, name)) for c in claims]) for name in ("holds", "weight")
    )
    kept_out = {window for window in windows if torch.rand(1) < _VALIDATION_SHARE}
    is_held = torch.tensor([claim.window in kept_out for claim in claims])

    learned = (~is_held).nonzero()[:, 0]
    steps = len(learned) // _BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, _EPOCHS * steps, pct_start=0.1)
    for _ in range(_EPOCHS):
        for batch in learned[torch.randperm(len(learned))].tensor_split(steps):
            optimiser.zero_grad()
            chances = network(gaps[batch], signs[batch]).clamp(1e-5, 1 - 1e-5)
            functional.binary_cross_entropy(chances, holds[batch], weights[batch]).backward()
            optimiser.step()
            schedule.step()
    right = (network.eval()(gaps[is_held], signs[is_held]) > 0.5) == holds[is_held]
    is_hard = weights[is_held] == _SPAN_WEIGHT
    hard, rest = (right[kind].float().mean() for kind in (is_hard, ~is_hard))
    print(f"Held out: {hard:.1%} of the hard spans are right, and {rest:.1%} of the rest")
    return network.exported()


if __name__ == "__main__":
    for name in chosen_encoders(__doc__):
        labelled = [*cut_sentences(), *hard_spans(), *lexicon_marks()]
        replace_part(name, "finder", train(shipped_method(name).encoder, labelled))
