"""Word sense disambiguation for Chinese: raw text in, each ambiguous word's sense out."""

from ciyi.api import evaluate, load, train
from ciyi.errors import CiyiError
from ciyi.evaluation import Evaluation
from ciyi.model import Model
from ciyi.records import Choice, Sense, Word

__all__ = [
    "Choice",
    "CiyiError",
    "Evaluation",
    "Model",
    "Sense",
    "Word",
    "evaluate",
    "load",
    "train",
]
