"""Pack the student as the fast encoder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from ciyi.encoder.graph import student_graph
from ciyi.encoder.vocabulary import Vocabulary
from ciyi.methods.contextual import as_part
from ciyi.records import Weights
from recipes.distil.shards import PIECES, read_windows
from recipes.distil.student import LAYERS, Student, trained_student
from recipes.fitting.parts import save_parts

_WINDOWS_SAMPLED, _SHARE_CLIPPED = 400, 1e-5


def export_student(output: Path, snapshot: Path, pieces: Path, trained: Path) -> None:
    student = trained_student(trained)
    weights = {name: tensor.numpy() for name, tensor in student.exported().items()}
    listing = (pieces / PIECES).read_bytes()
    sample = read_windows(snapshot)[:_WINDOWS_SAMPLED]
    weights |= _input_ranges(student, Vocabulary(listing), sample)
    packed = {"graph": student_graph(weights, LAYERS), "vocabulary": listing}
    arrays = {name: np.frombuffer(data, np.uint8) for name, data in packed.items()}
    save_parts(output, as_part("encoder", arrays))


def _input_ranges(student: Student, vocabulary: Vocabulary, windows: Sequence[str]) -> Weights:
    """The range of nearly all that each dense layer is given."""
    seen: dict[str, list[torch.Tensor]] = {}
    for name, module in student.by_bert_name().items():
        if isinstance(module, torch.nn.Linear):
            inputs = seen[f"{name}.input_range"] = []
            module.register_forward_pre_hook(lambda _, given, to=inputs: to.append(given[0][0]))
    for window in windows:
        student(torch.tensor([vocabulary.tokenize(window).ids]))
    ends = [_SHARE_CLIPPED, 1 - _SHARE_CLIPPED]
    return {name: np.quantile(torch.cat(inputs).numpy(), ends) for name, inputs in seen.items()}
