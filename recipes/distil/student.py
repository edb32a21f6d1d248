"""The fast encoder in torch: a narrow BERT whose attention is biased by distance.

Its parameters carry BERT's names, so that `ciyi.encoder.graph` builds both encoders.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, INNER_WIDTH, LAYERS, HEADS = 256, 640, 6, 8
REACH = 16  # tokens further apart than this share one bias


class Student(nn.Module):
    def __init__(self, hints: Tensor) -> None:
        """`hints` has a fixed row for each token, from which its embedding is mostly made, so
        that a rare character starts out near its kin."""
        super().__init__()
        self.register_buffer("hints", hints)
        self.from_hint = nn.Linear(hints.shape[1], WIDTH)
        self.own = nn.Embedding.from_pretrained(torch.zeros(len(hints), WIDTH), freeze=False)
        self.norm = nn.LayerNorm(WIDTH)
        self.layers = nn.ModuleList(_Layer() for _ in range(LAYERS))
        self.distance_bias = nn.Parameter(_neighbourly_bias())
        self.projection = nn.Linear(WIDTH, WIDTH)

    def embeddings(self, ids: Tensor) -> Tensor:
        return self.norm(self.from_hint(self.hints[ids]) + self.own(ids))

    def forward(self, ids: Tensor, is_real: Tensor | None = None) -> Tensor:
        """Where windows are padded to one length, `is_real` marks their own tokens."""
        distinct, inverse = ids.unique(return_inverse=True)
        vectors = functional.embedding(inverse, self.embeddings(distinct))
        places = torch.arange(ids.shape[1], device=ids.device)
        bias = self.distance_bias[:, (places - places[:, None]).clamp(-REACH, REACH) + REACH]
        if is_real is not None:
            bias = torch.where(is_real[:, None, None, :], bias, -torch.inf)
        for layer in self.layers:
            vectors = layer(vectors, bias)
        return self.projection(vectors)

    def by_bert_name(self) -> dict[str, nn.Module]:
        return {"projection": self.projection} | {
            f"encoder.layer.{number}.{name}": module
            for number, layer in enumerate(self.layers)
            for name, module in layer.by_bert_name().items()
        }

    @torch.no_grad()
    def exported(self) -> dict[str, Tensor]:
        weights = {"embeddings": self.embeddings(torch.arange(len(self.hints)))}
        weights["distance_bias"] = self.distance_bias
        for name, module in self.by_bert_name().items():
            weights |= module.state_dict(prefix=f"{name}.")
        return {name: tensor.detach() for name, tensor in weights.items()}


class _Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.widen, self.narrow = nn.Linear(WIDTH, INNER_WIDTH), nn.Linear(INNER_WIDTH, WIDTH)
        self.first_norm, self.second_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)

    def forward(self, vectors: Tensor, bias: Tensor) -> Tensor:
        query, key, value = (
            part(vectors).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        attention = (query @ key.mT * query.shape[-1] ** -0.5 + bias).softmax(-1)
        vectors = self.first_norm(
            vectors + self.mix((attention @ value).transpose(1, 2).flatten(2))
        )
        return self.second_norm(vectors + self.narrow(functional.gelu(self.widen(vectors))))

    def by_bert_name(self) -> dict[str, nn.Module]:
        return {
            "attention.self.query": self.query,
            "attention.self.key": self.key,
            "attention.self.value": self.value,
            "attention.output.dense": self.mix,
            "attention.output.LayerNorm": self.first_norm,
            "intermediate.dense": self.widen,
            "output.dense": self.narrow,
            "output.LayerNorm": self.second_norm,
        }


def _neighbourly_bias() -> Tensor:
    """Heads start at work: four on the nearest neighbours, two on either side, two on all."""
    distances = torch.arange(-REACH, REACH + 1.0)
    aims = torch.tensor([-1, 1, -2, 2, -3, 3, 0, 0])
    slopes = torch.tensor([3, 3, 2, 2, 0.5, 0.5, 0.2, 0.05])
    return -slopes[:, None] * (distances - aims[:, None]).abs()
