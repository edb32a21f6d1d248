"""Step 4: pack the student as the fast encoder: python -m tools.distil.export WORK"""

import sys
from pathlib import Path

import numpy as np
import torch

from ciyi.encoder.graph import student_graph
from tools.distil.student import LAYERS, Student
from tools.distil.train import CHECKPOINT, PIECES
from tools.shipped import replace_part


def main(work: Path) -> None:
    _, _, (state, *_) = torch.load(work / CHECKPOINT)
    student = Student(state["hints"])
    student.load_state_dict(state)
    weights = {name: tensor.numpy() for name, tensor in student.exported().items()}
    packed = {"graph": student_graph(weights, LAYERS), "vocabulary": (work / PIECES).read_bytes()}
    replace_part("fast", "encoder", {n: np.frombuffer(b, np.uint8) for n, b in packed.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
