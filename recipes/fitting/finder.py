"""Train the finder, on whole sentences' cuts and on single spans that are or aren't words."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ciyi.lexicon.builtin import BuiltInText
from ciyi.methods.contextual import as_part
from ciyi.records import Array, Weights
from ciyi.tagging.clues import BUCKETS, CLUES
from ciyi.tagging.tokens import NAME_KINDS
from ciyi.text.batch import ranges_of
from recipes.fitting.boundaries import Table, stretches, table_of, taught
from recipes.fitting.data import Inputs, load_data, validates
from recipes.fitting.parts import method_of, save_parts

_HIDDEN = {"base": 128, "fast": 64}  # with fast, its cost would show
_DROPOUT, _RATE, _BUCKET_RATE, _EPOCHS, _STRETCHES_A_STEP = 0.15, 3e-3, 0.15, 8, 256
_BUCKET_DROPOUT = 0.4  # or they would learn the labels by heart, and leave the network nothing
_KINDS = len(NAME_KINDS)


def fit_finder(output: Path, inputs: Inputs, text: Path, encoder: Path, *teacher: Path) -> None:
    """A `teacher` is another encoder and its finder."""
    method = method_of(encoder)
    found = [one for one in stretches(load_data(inputs)) if not validates(one.mention.line)]
    if teacher:
        found += taught(load_data(inputs), method_of(*teacher), BuiltInText(text))
    table = table_of(method, BuiltInText(text), found)
    is_no_word = np.array([one.is_no_word for one in found])
    save_parts(output, as_part("finder", train(table, is_no_word, _HIDDEN[method.encoder_name])))


class _Network(nn.Module):
    """`Finder`, over rows of a table."""

    def __init__(self, table: Table, hidden: int) -> None:
        super().__init__()
        self.table = Table(*map(torch.from_numpy, table))
        sample = self.table.vectors[:: len(table.vectors) // 50_000 + 1].float()
        self.centre, self.scale = sample.mean(0), 6 / sample.var(0).sum().sqrt()
        self.of_vector = nn.Linear(sample.shape[1], 2 * hidden, bias=False)
        self.of_clue = nn.EmbeddingBag(CLUES, 2 * hidden, mode="sum")
        self.output = nn.Linear(hidden, 1 + 2 * _KINDS)
        self.buckets = nn.Embedding.from_pretrained(
            torch.zeros(BUCKETS, 1), freeze=False, sparse=True
        )
        nn.init.normal_(self.of_clue.weight, std=0.05)
        # Drawing a fresh mask for each step would take longer than the step.
        self.masks = functional.dropout(torch.ones(4096, sample.shape[1]), _DROPOUT) * self.scale

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        masks = self.masks[torch.randint(len(self.masks), rows.shape)]
        vectors = (self.table.vectors[rows] - self.centre) * masks
        left, right = (self.of_vector(vectors) + self.of_clue(self.table.clues[rows])).chunk(2, 1)
        hidden = functional.dropout((left.roll(1, 0) + right).relu(), _DROPOUT)
        gaps, on_next, on_last = self.output(hidden).split([1, _KINDS, _KINDS], 1)
        strings = functional.dropout(self.buckets(self.table.buckets[rows]), _BUCKET_DROPOUT)
        return (gaps + strings.sum(1))[:, 0], on_next + on_last.roll(-1, 0)

    @torch.no_grad()
    def exported(self) -> Weights:
        of_vector = self.of_vector.weight.T * self.scale
        of_clue = self.of_clue.weight - self.centre @ of_vector / self.table.clues.shape[1]
        parts = {"vectors": of_vector, "clues": of_clue, "buckets": self.buckets.weight[:, 0]}
        parts |= {"output": self.output.weight.T, "bias": self.output.bias}
        return {name: part.half().numpy() for name, part in parts.items()}


def train(table: Table, is_no_word: Array, hidden: int) -> Weights:
    torch.manual_seed(0)
    random, network = np.random.default_rng(0), _Network(table, hidden)
    steps = max(len(is_no_word) // _STRETCHES_A_STEP, 3)
    dense = [p for p in network.parameters() if p is not network.buckets.weight]
    optimisers = [
        torch.optim.AdamW(dense, weight_decay=0.1, fused=True),
        torch.optim.Adagrad([network.buckets.weight], _BUCKET_RATE, initial_accumulator_value=1e-6),
    ]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimisers[0], _RATE, _EPOCHS * steps, pct_start=0.1
    )
    for _ in range(_EPOCHS):
        for chosen in np.array_split(random.permutation(len(is_no_word)), steps):
            network.zero_grad()
            _loss(
                network, table.firsts[chosen], table.firsts[chosen + 1], is_no_word[chosen]
            ).backward()
            for optimiser in optimisers:
                optimiser.step()
            schedule.step()
    return network.exported()


def _loss(network: _Network, starts: Array, ends: Array, is_no_word: Array) -> Tensor:
    rows, table = torch.from_numpy(ranges_of(starts, ends)), network.table
    gaps, names = network(rows)
    wanted, bits, weights = table.gaps[rows], table.kinds[rows], table.weights[rows]
    loss = (functional.softplus(gaps) - wanted * gaps) @ (weights * (wanted >= 0))

    is_allowed = (bits[:, None] >> torch.arange(1 + _KINDS) & 1).bool() | (bits == 0)[:, None]
    chances = functional.pad(names, (1, 0)).log_softmax(1)
    loss -= chances.masked_fill(~is_allowed, -99).logsumexp(1) @ weights

    # A span is a word if both its ends are boundaries and no gap inside is.
    last = torch.from_numpy(np.cumsum(ends - starts)[is_no_word] - 1)
    first = last - torch.from_numpy((ends - starts)[is_no_word]) + 2
    joins = functional.logsigmoid(-gaps).double().cumsum(0)
    as_a_word = functional.logsigmoid(gaps[first]) + functional.logsigmoid(gaps[last])
    as_a_word = as_a_word + (joins[last - 1] - joins[first]).float()
    loss -= torch.log1p(-0.9999 * as_a_word.exp()) @ weights[first]
    return loss / 1000
