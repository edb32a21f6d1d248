"""Score the paper's methods as a user meets them: `train`, then `predict` on untagged sentences.

CIYI_DATA=DIR python benchmarks/paper_raw_text.py
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from ciyi.formats.sources import read_dataset
from ciyi.paper.reproduction import semeval
from ciyi.paper.reproduction.experiments import PAPER_EXPERIMENTS, PAPER_WORDS, Results
from ciyi.paper.reproduction.tables import markdown


def ciyi(*arguments):
    """The command's output, and its CPU seconds."""
    began = os.times()
    command = [sys.executable, "-m", "ciyi", *map(str, arguments)]
    output = subprocess.run(command, check=True, capture_output=True).stdout
    ended = os.times()
    seconds = ended.children_user + ended.children_system
    return output, seconds - began.children_user - began.children_system


def main(scratch):
    if "CIYI_DATA" not in os.environ:
        sys.exit("Skipped: set CIYI_DATA to the folder that holds data/semeval2007-task5.")
    folder = Path(os.environ["CIYI_DATA"], "data", "semeval2007-task5")
    test = read_dataset([folder / semeval.TEST_FILE], folder / semeval.TEST_KEY).instances
    raw, model = scratch / "raw.jsonl", scratch / "model"
    records = ({"text": one.text, "start": one.start, "end": one.end} for one in test)
    raw.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")

    results = Results(test)
    rows = [["method", "macro, 28 words", "macro, all 40", "CPU seconds to train"]]
    for method in PAPER_EXPERIMENTS:
        _, seconds = ciyi("train", folder / semeval.TRAINING_FILE, "--method", method, "-o", model)
        output, _ = ciyi("predict", raw, "--model", model, "--format", "jsonl")
        results.add(method, [json.loads(line)["sense"] for line in output.splitlines()], 0)
        macros = (results.accuracies(method, w).mean() for w in (PAPER_WORDS, results.words))
        rows.append([method, *(f"{macro:.1f}" for macro in macros), f"{seconds:.0f}"])
    print(markdown(rows), end="")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
