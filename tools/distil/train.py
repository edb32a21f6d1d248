"""Step 3: train the student. Seeded, and resumes from its last checkpoint.

python -m tools.distil.train WORK STEPS. The rate falls over the last part of STEPS, so a run can
be lengthened by raising STEPS before then. It works in bfloat16, so it wants a CPU that has it.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import count, islice
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file

from ciyi.encoder import download
from ciyi.encoder.vocabulary import Vocabulary
from ciyi.files import replacing
from ciyi.methods.contextual import shipped_weights
from ciyi.text.folding import fold
from tools.distil import targets
from tools.distil.student import WIDTH, Student

CHECKPOINT, PIECES = "student.pt", "pieces.txt"

_TOKENS_PER_PART, _PARTS_PER_STEP = 512, 8  # parts of several lengths make one step
_WARM_UP_STEPS, _FALLING_SHARE = 20, 0.7
_MATRIX_RATE, _OTHER_RATE = 0.008, 0.002
_STEPS_PER_CHECKPOINT = 100


def student_pieces() -> tuple[list[str], torch.Tensor]:
    """The teacher's pieces that folded text can use, and their embeddings."""
    pieces = download.source_file(download.VOCABULARY).read_text(encoding="utf-8").split("\n")
    kept = [n for n, piece in enumerate(pieces) if _is_usable(piece)]
    weights = load_file(download.source_file(download.WEIGHTS))
    hints = torch.tensor(weights["bert.embeddings.word_embeddings.weight"][kept])
    return [pieces[n] for n in kept], (hints - hints.mean(0)) / hints.std()


def _is_usable(piece: str) -> bool:
    stem = piece.removeprefix("##")
    if stem.isascii() and stem.isalnum():
        return len(stem) <= 2 or (piece == stem and stem.isalpha())
    return piece in {"[CLS]", "[SEP]", "[UNK]", "著", "乾"} or (
        len(piece) == 1 and fold(piece) == piece
    )


def _parts(groups: Sequence[targets.Group]) -> Iterator[tuple[targets.Group, np.ndarray]]:
    for epoch in count():
        random = np.random.default_rng(epoch)
        parts = [
            (group, rows)
            for group in groups
            for rows in np.array_split(
                random.permutation(len(group.ids)), max(1, group.ids.size // _TOKENS_PER_PART)
            )
        ]
        yield from (parts[index] for index in random.permutation(len(parts)))


def _optimisers(student: Student) -> list[torch.optim.Optimizer]:
    matrices = [p for p in student.layers.parameters() if p.ndim == 2]
    others = [p for p in student.parameters() if p not in set(matrices)]
    return [
        torch.optim.Muon(matrices, weight_decay=0.03, momentum=0.9, ns_steps=4),
        torch.optim.Adam(others, betas=(0.9, 0.98), fused=True),
    ]


def main(work: Path, steps: int) -> None:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    pieces, hints = student_pieces()
    (work / PIECES).write_bytes("\n".join(pieces).encode())
    student = Student(hints)
    optimisers = _optimisers(student)
    trained = [student, *optimisers]
    if (work / CHECKPOINT).exists():
        done, to_targets, states = torch.load(work / CHECKPOINT)
        for part, state in zip(trained, states, strict=True):
            part.load_state_dict(state)
    else:
        projection = shipped_weights("base")["space/projection"].astype(np.float32)
        done, to_targets = 0, torch.tensor(targets.target_map(work, projection, WIDTH))
    groups = targets.groups(work, Vocabulary((work / PIECES).read_bytes()), to_targets.numpy())
    print(f"{sum(group.ids.size for group in groups):,} tokens", flush=True)
    parts = islice(_parts(groups), done * _PARTS_PER_STEP, None)
    losses = []
    for step in range(done + 1, steps + 1):
        student.zero_grad()
        for group, rows in islice(parts, _PARTS_PER_STEP):
            ids, wanted, weights = (torch.tensor(array[rows]) for array in group)
            with torch.autocast("cpu"):
                vectors = student(ids)
            loss = ((vectors.float() - wanted).square().mean(-1) * weights).sum() / weights.sum()
            loss.backward()
            losses.append(loss.item())
        pace = min(1, step / _WARM_UP_STEPS, (steps + 1 - step) / (_FALLING_SHARE * steps))
        for optimiser, rate in zip(optimisers, (_MATRIX_RATE, _OTHER_RATE), strict=True):
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        if step % _STEPS_PER_CHECKPOINT == 0 or step == steps:
            with replacing(work / CHECKPOINT) as draft:
                torch.save((step, to_targets, [part.state_dict() for part in trained]), draft)
            print(f"step {step}: loss {np.mean(losses):.4f}", flush=True)
            losses.clear()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
