"""Step 4: pack the student as the fast encoder: python -m tools.distil.export WORK"""

import sys
from pathlib import Path

import numpy as np
import torch

from ciyi.encoder.graph import student_graph
from ciyi.encoder.vocabulary import Vocabulary
from ciyi.records import Weights
from tools.distil.student import LAYERS, Student
from tools.distil.teacher import text_windows
from tools.distil.train import CHECKPOINT, PIECES
from tools.shipped import replace_part

_WINDOWS_SAMPLED, _SHARE_CLIPPED = 400, 1e-5


def input_ranges(student: Student, vocabulary: Vocabulary) -> Weights:
    """The range of nearly all that each dense layer is given, on a sample of the text."""
    seen: dict[str, list[torch.Tensor]] = {}
    for name, module in student.by_bert_name().items():
        if isinstance(module, torch.nn.Linear):
            inputs = seen[f"{name}.input_range"] = []
            module.register_forward_pre_hook(lambda _, given, to=inputs: to.append(given[0][0]))
    with torch.no_grad():
        for window in text_windows()[:_WINDOWS_SAMPLED]:
            student(torch.tensor([vocabulary.tokenize(window).ids]))
    ends = [_SHARE_CLIPPED, 1 - _SHARE_CLIPPED]
    return {name: np.quantile(torch.cat(inputs).numpy(), ends) for name, inputs in seen.items()}


def main(work: Path) -> None:
    _, _, (state, *_) = torch.load(work / CHECKPOINT)
    student = Student(state["hints"])
    student.load_state_dict(state)
    weights = {name: tensor.numpy() for name, tensor in student.exported().items()}
    pieces = (work / PIECES).read_bytes()
    weights |= input_ranges(student, Vocabulary(pieces))
    packed = {"graph": student_graph(weights, LAYERS), "vocabulary": pieces}
    replace_part("fast", "encoder", {n: np.frombuffer(b, np.uint8) for n, b in packed.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
