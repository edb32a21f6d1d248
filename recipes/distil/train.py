"""Train the student on the teacher's shards, one in memory at a time. It is seeded, and resumes."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial, reduce
from itertools import count, islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ciyi.files import replacing
from ciyi.progress import chunks
from ciyi.records import Array
from recipes.distil.shards import START, STUDENT, Shard, shard_paths
from recipes.distil.student import Student

_CHECKPOINT = "checkpoint.pt"
_SECONDS_PER_CHECKPOINT = 120
_TOKENS_PER_PART, _PARTS_PER_STEP = 2048, 8  # parts of several lengths make one step
_BLOCK = 16  # windows: a product is fastest on a multiple of so many rows
_WARM_UP_TOKENS, _FALLING_SHARE = 600_000, 0.7
_RATES = (0.008, 0.01, 0.002)  # of the layers' matrices, of the embeddings, and of the rest
_PAIR_DROPOUT = 0.05  # or a rare pair would learn its few contexts by heart
_COMMON = 0.002  # a token above this frequency counts for less, as in word2vec


def train_student(output: Path, start: Path, taught: Path, tokens: int) -> None:
    """Passes over the shards until the student has seen so many `tokens`."""
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    student = Student(torch.load(start / START)).to(device)
    optimisers, paths = _optimisers(student), shard_paths(taught)
    trained, shards_done, seen = [student, *optimisers], 0, 0
    if (output / _CHECKPOINT).exists():
        shards_done, seen, states = torch.load(output / _CHECKPOINT, map_location=device)
        for part, state in zip(trained, states, strict=True):
            part.load_state_dict(state)
    discounts, saved = _discounts(paths, len(student.tokens.weight)), time.monotonic()
    for turn, path in islice(enumerate(_in_passes(paths)), shards_done, None):
        shard, losses, random = Shard.load(path), [], np.random.default_rng(turn)
        shard = shard._replace(weights=shard.weights * discounts[shard.ids])
        for parts in chunks(_parts(shard.lengths, random), _PARTS_PER_STEP):
            if seen >= tokens:
                break
            size = int(sum(shard.lengths[part].sum() for part in parts))
            pace = min(1, (seen + size) / _WARM_UP_TOKENS, (1 - seen / tokens) / _FALLING_SHARE)
            padded = [_padded(shard, part, random) for part in parts]
            losses.append(_step(student, optimisers, padded, pace))
            seen += size
        if seen >= tokens:
            break
        if time.monotonic() - saved >= _SECONDS_PER_CHECKPOINT:
            with replacing(output / _CHECKPOINT) as draft:
                torch.save((turn + 1, seen, [part.state_dict() for part in trained]), draft)
            print(f"  {seen:,} tokens on {device}: loss {np.mean(losses):.4f}", flush=True)
            saved = time.monotonic()
    torch.save(student.cpu().state_dict(), output / STUDENT)
    (output / _CHECKPOINT).unlink(missing_ok=True)


def _optimisers(student: Student) -> list[torch.optim.Optimizer]:
    matrices = [p for p in student.layers.parameters() if p.ndim == 2]
    embeddings = [student.tokens.weight, student.pairs.weight]
    others = [p for p in student.parameters() if p not in {*matrices, *embeddings}]
    return [
        torch.optim.Muon(matrices, weight_decay=0.02, momentum=0.93, ns_steps=4),
        torch.optim.SparseAdam(embeddings, betas=(0.8, 0.98), eps=1e-10),
        torch.optim.Adam(others, betas=(0.9, 0.98), fused=True),
    ]


def _discounts(paths: Sequence[Path], pieces: int) -> Array:
    counts = np.ones(pieces)
    for path in paths:
        with np.load(path) as stored:
            counts += np.bincount(stored["ids"], minlength=pieces)
    return np.minimum(1, np.sqrt(_COMMON * counts.sum() / counts)).astype(np.float32)


def _in_passes(paths: Sequence[Path]) -> Iterator[Path]:
    for epoch in count():
        yield from (paths[n] for n in np.random.default_rng(epoch).permutation(len(paths)))


def _parts(lengths: Array, random: np.random.Generator) -> list[Array]:
    """The windows, by number, in groups of like length, so that little is padding. Groups of one
    length have one size, as torch compiles its products anew for each shape."""
    order, parts = np.lexsort((random.random(len(lengths)), -lengths)), []
    while len(order):
        blocks = max(round(_TOKENS_PER_PART / lengths[order[0]] / _BLOCK), 1)
        part, order = np.split(order, [blocks * _BLOCK])
        parts.append(part)
    return [parts[n] for n in random.permutation(len(parts))]


def _padded(shard: Shard, windows: Array, random: np.random.Generator) -> list[Array]:
    """The student's three inputs, weights and targets, with a row for each window."""
    lengths, ends = shard.lengths[windows], np.cumsum(shard.lengths)[windows]
    places = np.arange(lengths.max())
    is_real = places < lengths[:, None]
    rows = np.where(is_real, (ends - lengths)[:, None] + places, 0)
    drops_pair = random.random(rows.shape) < _PAIR_DROPOUT
    return [
        shard.ids[rows],
        is_real,
        drops_pair,
        shard.weights[rows] * is_real,
        shard.targets[rows],
    ]


def _step(
    student: Student,
    optimisers: Sequence[torch.optim.Optimizer],
    parts: Sequence[Sequence[Array]],
    pace: float,
) -> float:
    losses, *gradients = zip(*_cores().map(partial(_gradients, student), parts), strict=True)
    for parameter, own in zip(student.parameters(), gradients, strict=True):
        parameter.grad = reduce(torch.Tensor.add_, own)
    for optimiser, rate in zip(optimisers, _RATES, strict=True):
        optimiser.param_groups[0]["lr"] = rate * pace
    list(_cores().map(lambda optimiser: optimiser.step(), optimisers))
    return float(torch.stack(losses).mean())


@cache
def _cores() -> ThreadPoolExecutor:
    """Each core takes a part, as torch shares out such small products badly."""
    return ThreadPoolExecutor(
        torch.get_num_threads(), initializer=partial(torch.set_num_threads, 1)
    )


def _gradients(student: Student, part: Sequence[Array]) -> list[Tensor]:
    """The loss, and its gradient for each parameter."""
    device = student.pair_keys.device
    *inputs, weights, wanted = (torch.from_numpy(array).to(device) for array in part)
    with torch.autocast(device.type, torch.bfloat16, enabled=_has_bfloat16(device)):
        vectors = student(*inputs)
    errors = functional.mse_loss(vectors.float(), wanted, reduction="none").sum(-1)
    loss = (errors * weights).sum() / (weights.sum() * wanted.shape[-1])
    return [loss.detach(), *torch.autograd.grad(loss, [*student.parameters()])]


def _has_bfloat16(device: torch.device) -> bool:
    """Where it must be emulated, it is many times slower than float32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)
