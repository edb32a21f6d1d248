"""Build an encoder as an ONNX graph, straight from its weights.

The graph takes windows of one length, so it needs no padding or mask. No int8 scale is shared
between windows, so a window's vectors are the same to the bit in any batch.
"""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from ciyi.records import Array, Weights

_RUNTIME_OPERATORS, _TABLE_OPERATORS = "com.microsoft", "ai.onnx.ml"
_BERT_HEADS = 12
_LARGEST_WEIGHT = 63  # seven bits: with eight, products saturate on x86 without VNNI


def bert_graph(weights_file: Path, layers: int, quantised: bool = True) -> bytes:
    """A serialised graph from `ids` (windows, tokens) to the last layer's vectors."""
    weights = {
        name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): array
        for name, array in load_file(weights_file).items()
    }
    graph = _Graph(weights, quantised)
    vectors = graph.embed_with_positions("ids")
    for layer in range(layers):
        vectors = graph.transformer_layer(vectors, f"encoder.layer.{layer}", _BERT_HEADS)
    return graph.serialise("ids", vectors)


def student_graph(weights: Weights, layers: int) -> bytes:
    """The same for the fast encoder, whose attention knows distances in place of positions."""
    graph = _Graph(weights, quantised=True)
    vectors, bias = graph.embed_with_pairs("ids"), graph.distance_bias("ids")
    heads = len(weights["distance_bias"])
    for layer in range(layers):
        vectors = graph.transformer_layer(vectors, f"encoder.layer.{layer}", heads, bias)
    return graph.serialise("ids", graph.linear(vectors, "projection"))


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Weights, quantised: bool) -> None:
        self._weights = weights
        self._quantised = quantised
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def embed_with_positions(self, ids: str) -> str:
        words = self._weights["embeddings.word_embeddings.weight"].astype(np.float16)
        positions = (
            self._weights["embeddings.position_embeddings.weight"]
            + self._weights["embeddings.token_type_embeddings.weight"][0]
        )
        looked_up = self._node("Cast", self._node("Gather", words, ids), to=TensorProto.FLOAT)
        length = self._node("Shape", ids, start=1)
        placed = self._node("Slice", positions, np.zeros(1, np.int64), length)
        return self._add_and_normalise(looked_up, placed, "embeddings")

    def embed_with_pairs(self, ids: str) -> str:
        """A token's embedding, and those of the pairs that it makes with its two neighbours."""
        tokens, keys = self._weights["embeddings"], self._weights["pair_keys"]
        firsts, seconds = self._shifted(self._node("Pad", ids, np.array([0, 1, 0, 1], np.int64)))
        rows = self._node(
            "LabelEncoder",
            self._node("Add", self._node("Mul", firsts, np.array(len(tokens), np.int64)), seconds),
            domain=_TABLE_OPERATORS,
            keys_int64s=keys.tolist(),
            values_int64s=list(range(len(keys))),
            default_int64=len(keys),
        )
        pairs = self._looked_up(self._weights["pair_embeddings"], rows)
        beside = self.linear(self._node("Concat", *self._shifted(pairs), axis=2), "pairs")
        return self._add_and_normalise(self._looked_up(tokens, ids), beside, "embeddings")

    def _shifted(self, rows: str) -> list[str]:
        """Each window's rows without the last, and without the first."""
        bounds = np.array([[0, -1, 1], [1, np.iinfo(np.int32).max, 1]], np.int64)
        return [self._node("Slice", rows, *one[:, None]) for one in bounds]

    def _looked_up(self, table: Array, ids: str) -> str:
        steps = np.abs(table).max(axis=1, keepdims=True).clip(1e-9) / np.float32(127)
        rows = self._node("Gather", np.round(table / steps).astype(np.int8), ids)
        widened = self._node("Cast", rows, to=TensorProto.FLOAT)
        return self._node("Mul", widened, self._node("Gather", steps, ids))

    def distance_bias(self, ids: str) -> str:
        """(windows, heads, tokens, tokens), from each head's bias for each signed distance."""
        table = self._weights["distance_bias"]
        reach, zero, one = (np.array(n, np.int64) for n in (table.shape[1] // 2, 0, 1))
        length = self._node("Gather", self._node("Shape", ids), one)
        places = self._node("Range", zero, length, one)
        distances = self._node("Sub", places, self._node("Unsqueeze", places, one[None]))
        columns = self._node("Clip", self._node("Add", distances, reach), zero, np.array(2 * reach))
        bias = self._node("Gather", table, columns, axis=1)
        shape = self._node("Concat", self._node("Shape", ids, end=1), np.ones(3, np.int64), axis=0)
        return self._node("Expand", bias, shape)

    def transformer_layer(self, vectors: str, name: str, heads: int, bias: str = "") -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        is_joined = f"{name}.attention.self.weight" in self._weights  # as the student's are
        projected = self.linear(vectors, *([f"{name}.attention.self"] if is_joined else parts))
        self._nodes.append(helper.make_node("Split", [projected], parts, axis=-1))
        inputs = [*parts, "", "", bias] if bias else parts
        mixed = self._node(
            "MultiHeadAttention", *inputs, domain=_RUNTIME_OPERATORS, num_heads=heads
        )
        attended = self.linear(mixed, f"{name}.attention.output.dense")
        vectors = self._add_and_normalise(attended, vectors, f"{name}.attention.output")
        widened = self.linear(vectors, f"{name}.intermediate.dense")
        activated = self._node("Gelu", widened, domain=_RUNTIME_OPERATORS)
        narrowed = self.linear(activated, f"{name}.output.dense")
        return self._add_and_normalise(narrowed, vectors, f"{name}.output")

    def serialise(self, source: str, result: str) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(source, TensorProto.INT64, ["windows", "tokens"])],
            [helper.make_tensor_value_info(result, TensorProto.FLOAT, None)],
            self._constants,
        )
        versions = {"": 17, _RUNTIME_OPERATORS: 1, _TABLE_OPERATORS: 2}
        used = sorted({node.domain for node in self._nodes})
        operators = [helper.make_opsetid(domain, versions[domain]) for domain in used]
        model = helper.make_model(graph, opset_imports=operators, ir_version=8)
        return bytes(model.SerializeToString())

    def linear(self, vectors: str, *names: str) -> str:
        """The named dense layers, side by side in one product."""
        matrix = np.concatenate([self._weights[f"{name}.weight"] for name in names]).T
        no_bias = np.zeros(matrix.shape[1], np.float32)
        bias = np.concatenate([self._weights.get(f"{name}.bias", no_bias) for name in names])
        if not self._quantised:
            return self._node("Add", self._node("MatMul", vectors, matrix), bias)
        # The student's inputs have known ranges. BERT's have outliers, and are scaled by token.
        if (known := self._weights.get(f"{names[0]}.input_range")) is not None:
            return self._int8_product(vectors, float(known[0]), float(known[1]), matrix, bias)
        peaks = self._node("ReduceMax", self._node("Abs", vectors), axes=[-1])
        product = self._int8_product(self._node("Div", vectors, peaks), -128 / 127, 1, matrix)
        return self._node("Add", self._node("Mul", product, peaks), bias)

    def _int8_product(
        self, vectors: str, low: float, high: float, matrix: Array, bias: Array | None = None
    ) -> str:
        column_steps = np.abs(matrix).max(axis=0) / np.float32(_LARGEST_WEIGHT)
        columns = np.round(matrix / column_steps).astype(np.int8)
        step = np.array((high - low) / 255, np.float32)
        zero = np.array(round(-low / float(step)), np.uint8)
        rows = self._node("QuantizeLinear", vectors, step, zero)
        operands: list[str | Array] = [rows, columns, step, column_steps, zero]
        if bias is not None:
            operands += ["", bias]
        return self._node("MatMulIntegerToFloat", *operands, domain=_RUNTIME_OPERATORS)

    def _add_and_normalise(self, first: str, second: str, name: str) -> str:
        gain, bias = (self._weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        total = self._node("Add", first, second)
        return self._node("LayerNormalization", total, gain, bias, epsilon=1e-12)

    def _node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, array: Array) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name
