"""The steps between a sentence and its scores, for `ciyi explain`."""

from typing import Any

from ciyi.paper import cnn
from ciyi.paper.features import NAMES
from ciyi.paper.method import PaperMethod
from ciyi.records import Weights
from ciyi.text.line import Mention


def steps(method: PaperMethod, head: Weights, mention: Mention) -> dict[str, Any]:
    """As JSON values. A step that the method doesn't take is an empty list."""
    ids = method.features([mention])
    values = [value for unit in method.neighbours(mention) for value in unit]
    counts = method.classifier.frequencies.of(ids[0]).tolist()
    matrices = method.classifier.inputs(head, ids)
    is_pooled = method.name == "cnn" and bool(head)  # a word with one sense has no network
    return {
        "features": [
            {"name": name, "value": value, "frequency": count}
            for name, value, count in zip(NAMES, values, counts, strict=True)
        ],
        "matrix": [] if method.name == "bayes" else matrices[0].astype(int).tolist(),
        "pooled": cnn.activations(head, matrices).D[0].tolist() if is_pooled else [],
    }
