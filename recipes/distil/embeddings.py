"""Choose the pairs of tokens that have embeddings, and start all embeddings from the teacher."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ciyi.lexicon.dictionary import default_dictionary
from ciyi.text.characters import is_han
from recipes.distil.shards import HINTS, PIECES, START, Shard, shard_paths
from recipes.distil.student import PAIR_WIDTH, WIDTH, keys_of_pairs, pair_rows

_PAIRS = 56_000
_WORD_WORTH = 6  # a pair that is a word counts as if it were met so many times as often
_DOUBT = 3  # a mean is drawn towards zero as if by so many more uses
_HINT_SIZE = 0.7


def start_embeddings(output: Path, pieces: Path, taught: Path) -> None:
    """A token starts as its mean target, and a pair as what it adds to its tokens' means. The
    teacher's own embeddings put a token that was never met near its kin."""
    listing = (pieces / PIECES).read_bytes().decode().split("\n")
    keys = _commonest_pairs(listing, taught)
    sums, counts = torch.zeros(len(listing), WIDTH), torch.zeros(len(listing), 1)
    pair_sums, pair_counts = torch.zeros(len(keys) + 1, 2 * WIDTH), torch.zeros(len(keys) + 1, 1)
    for ids, targets in _shards(taught):
        rows, ones = pair_rows(keys, ids, len(listing)), torch.ones(len(ids), 1)
        sums.index_add_(0, ids, targets)
        counts.index_add_(0, ids, ones)
        pair_sums.index_add_(0, rows, torch.hstack([targets[:-1], targets[1:]]))
        pair_counts.index_add_(0, rows, ones[1:])
    means = sums / (counts + _DOUBT)
    expected = torch.hstack([means[keys // len(listing)], means[keys % len(listing)]])
    added = (pair_sums[:-1] - pair_counts[:-1] * expected) / (pair_counts[:-1] + _DOUBT)
    hints = _main_directions(torch.from_numpy(np.load(pieces / HINTS)), WIDTH)
    pairs = functional.pad(_main_directions(added, PAIR_WIDTH), (0, 0, 0, 1))
    start = {"pair_keys": keys, "tokens.weight": means + _HINT_SIZE * hints, "pairs.weight": pairs}
    torch.save(start, output / START)


def _shards(taught: Path) -> Iterator[tuple[Tensor, Tensor]]:
    for shard in map(Shard.load, shard_paths(taught)):
        yield torch.from_numpy(shard.ids).long(), torch.from_numpy(shard.targets).float()


def _commonest_pairs(listing: list[str], taught: Path) -> Tensor:
    """The sorted keys of pairs of Han characters."""
    met = torch.cat([keys_of_pairs(ids, len(listing)) for ids, _ in _shards(taught)])
    keys, counts = met.unique(return_counts=True)
    worths = [_worth(*map(listing.__getitem__, divmod(key, len(listing)))) for key in keys.tolist()]
    scores = counts * torch.tensor(worths)
    best = scores.argsort(descending=True, stable=True)[:_PAIRS]
    return keys[best[scores[best] > 0]].sort().values


def _worth(first: str, second: str) -> int:
    if not all(map(is_han, first + second)):
        return 0
    return _WORD_WORTH if default_dictionary().entries(first + second) else 1


def _main_directions(rows: Tensor, width: int) -> Tensor:
    """The rows in the directions in which they vary most, scaled to a deviation of one."""
    reduced = rows @ torch.linalg.eigh(rows.T @ rows).eigenvectors[:, -width:]
    return reduced / reduced.std()
