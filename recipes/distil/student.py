"""The fast encoder in torch: a narrow BERT whose attention is biased by distance.

Beside its own embedding, a token has those of the pairs that it makes with its neighbours. They
hold what is known of words, for which so small a network has no room.

Its parameters carry BERT's names, so that `ciyi.encoder.graph` builds both encoders.
"""

from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from recipes.distil.shards import STUDENT

WIDTH, INNER_WIDTH, LAYERS, HEADS = 256, 512, 5, 4
PAIR_WIDTH = 96
REACH = 16  # tokens further apart than this share one bias


class Student(nn.Module):
    def __init__(self, start: Mapping[str, Tensor]) -> None:
        """`start` has the arrays of `recipes.distil.embeddings`, or is a student's state."""
        super().__init__()
        self.register_buffer("pair_keys", start["pair_keys"])
        self.tokens, self.pairs = (
            nn.Embedding.from_pretrained(start[f"{name}.weight"].clone(), False, sparse=True)
            for name in ("tokens", "pairs")
        )
        self.from_pairs = nn.Linear(2 * PAIR_WIDTH, WIDTH)
        self.norm = nn.LayerNorm(WIDTH)
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        self.distance_bias = nn.Parameter(_neighbourly_bias())
        self.projection = nn.Linear(WIDTH, WIDTH)

    def forward(
        self, ids: Tensor, is_real: Tensor | None = None, drops_pair: Tensor | None = None
    ) -> Tensor:
        """Where windows are padded to one length, `is_real` marks their own tokens. A token that
        `drops_pair` is read as if its pair with the one before had no embedding."""
        rows = pair_rows(self.pair_keys, ids, len(self.tokens.weight))
        if drops_pair is not None:
            rows[drops_pair[:, 1:]] = len(self.pair_keys)
        pairs = self.pairs(functional.pad(rows, (1, 1), value=len(self.pair_keys)))
        beside = self.from_pairs(torch.cat([pairs[:, :-1], pairs[:, 1:]], dim=2))
        vectors = self.norm(self.tokens(ids) + beside).to(beside.dtype)
        places = torch.arange(ids.shape[1], device=ids.device)
        bias = self.distance_bias[:, (places - places[:, None]).clamp(-REACH, REACH) + REACH]
        if is_real is not None:
            bias = torch.where(is_real[:, None, None, :], bias, -torch.inf)
        bias = bias.expand(len(ids), -1, -1, -1).flatten(0, 1).to(vectors.dtype)
        for layer in self.layers:
            vectors = layer(vectors, bias)
        return self.projection(vectors)

    def by_bert_name(self) -> dict[str, nn.Module]:
        own = {"projection": self.projection, "pairs": self.from_pairs}
        return {**own, "embeddings.LayerNorm": self.norm} | {
            f"encoder.layer.{number}.{name}": module
            for number, layer in enumerate(self.layers)
            for name, module in layer.by_bert_name().items()
        }

    def exported(self) -> dict[str, Tensor]:
        weights = {"embeddings": self.tokens.weight, "distance_bias": self.distance_bias}
        weights |= {"pair_embeddings": self.pairs.weight, "pair_keys": self.pair_keys}
        for name, module in self.by_bert_name().items():
            weights |= module.state_dict(prefix=f"{name}.")
        return {name: tensor.detach() for name, tensor in weights.items()}


def trained_student(folder: Path) -> Student:
    student = Student(state := torch.load(folder / STUDENT))
    student.load_state_dict(state)
    return student.requires_grad_(False)


def keys_of_pairs(ids: Tensor, pieces: int) -> Tensor:
    return ids[..., :-1].long() * pieces + ids[..., 1:]


def pair_rows(keys: Tensor, ids: Tensor, pieces: int) -> Tensor:
    """Where each pair of neighbours is among the sorted `keys`. Any other has the last row."""
    wanted = keys_of_pairs(ids, pieces)
    rows = torch.searchsorted(keys, wanted).clamp(max=len(keys) - 1)
    return torch.where(keys[rows] == wanted, rows, len(keys))


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Biases would add a twentieth to the time of training.
        self.attend = nn.Linear(WIDTH, 3 * WIDTH, bias=False)  # queries, keys and values
        self.mix = nn.Linear(WIDTH, WIDTH, bias=False)
        self.widen = nn.Linear(WIDTH, INNER_WIDTH, bias=False)
        self.narrow = nn.Linear(INNER_WIDTH, WIDTH, bias=False)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)

    def forward(self, vectors: Tensor, bias: Tensor) -> Tensor:
        parts = self.attend(vectors).unflatten(2, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        query, key, value = parts.flatten(1, 2).contiguous()
        scores = torch.baddbmm(bias, query, key.mT, alpha=query.shape[-1] ** -0.5)
        mixed = (scores.softmax(-1) @ value).unflatten(0, (-1, HEADS)).transpose(1, 2).flatten(2)
        vectors = self.first_norm(vectors + self.mix(mixed))
        return self.second_norm(vectors + self.narrow(functional.gelu(self.widen(vectors))))

    def by_bert_name(self) -> dict[str, nn.Module]:
        return {
            "attention.self": self.attend,
            "attention.output.dense": self.mix,
            "attention.output.LayerNorm": self.first_norm,
            "intermediate.dense": self.widen,
            "output.dense": self.narrow,
            "output.LayerNorm": self.second_norm,
        }


def _neighbourly_bias() -> Tensor:
    """Heads start at work: one on either side, one on both, and one on all."""
    distances = torch.arange(-REACH, REACH + 1.0)
    aims = torch.tensor([-2, 2, 0, 0])
    slopes = torch.tensor([1, 1, 0.3, 0.05])
    return -slopes[:, None] * (distances - aims[:, None]).abs()
