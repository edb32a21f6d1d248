"""Time whole commands beside plain BERT, on the same text and cores, in one run.

python -m benchmarks.speed SENTENCES [--plain-python PATH], where PATH has torch and transformers.
With --against PATH, another installed ciyi command takes plain BERT's place.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import ciyi
from benchmarks.inputs import data_folder, parser_with_sentences, sentences, written
from benchmarks.timing import CIYI, cost, in_turns
from ciyi.formats.aligned import aligned
from ciyi.formats.sources import read_dataset
from ciyi.methods.contextual import ENCODERS

_SENTENCE = "我买了苹果手机，又吃了一个苹果。"
_CORPUS_LINES = {"base": 1000, "fast": 8000}
_ONE_AT_A_TIME = """import ciyi, sys
model = ciyi.load(encoder=sys.argv[2])
for line in open(sys.argv[1], encoding="utf-8"): model.tag(line)"""


class Bench:
    def __init__(self, scratch: Path, plain_python: str) -> None:
        self.scratch, self._plain_python = scratch, plain_python

    def file(self, name: str, lines: list[str]) -> Path:
        return written(self.scratch / name, lines)

    def plain(self, lines: list[str], batch_size: int = 32) -> float:
        script = Path(__file__).with_name("plain_bert.py")
        command = [self._plain_python, script, self.file("plain.txt", lines), str(batch_size)]
        return float(subprocess.run(command, check=True, capture_output=True).stdout)

    def row(
        self, job: str, plain: float | None, *command: object, encoders: bool = True
    ) -> list[str]:
        """`command` ends where an encoder's name goes."""
        row = [job, "" if plain is None else f"{plain:.1f} s"]
        for ending in (["base"], ["fast"]) if encoders else ([],):
            costs = [cost(*command, *ending)]
            while len(costs) < 5 and sum(seconds for seconds, _ in costs) < 6:
                costs.append(cost(*command, *ending))
            seconds, megabytes = sorted(costs)[len(costs) // 2]
            ratio = "" if plain is None else f", {plain / seconds:.1f}×"
            row.append(f"{seconds:.2f} s{ratio}, {megabytes:.0f} MB")
        print(*row, sep="  ", file=sys.stderr)
        return row


def tagging(bench: Bench, text: Path) -> Iterator[list[str]]:
    tag = (*CIYI, "tag", "-f", "jsonl")
    yield bench.row("tag, one sentence", None, *tag, _SENTENCE, "--encoder")
    thousand = sentences(text, 1000)
    plain, source = bench.plain(thousand), ("-i", bench.file("1000.txt", thousand))
    yield bench.row("tag, 1,000 sentences", plain, *tag, *source, "--encoder")
    terms = random.Random(0).sample(sorted(w for w in ciyi.load().ambiguous if len(w) > 1), 40)
    words = ("--words", ",".join(terms))
    yield bench.row("tag --words, 40 terms", plain, *tag, *source, *words, "--encoder")
    unbroken = [re.sub(r"\W", "", "".join(thousand))]
    source = ("-i", bench.file("unbroken.txt", unbroken))
    job = f"tag, {len(unbroken[0]):,} unbroken characters"
    yield bench.row(job, bench.plain(unbroken), *tag, *source, "--encoder")
    few = thousand[:500]
    program = (sys.executable, "-c", _ONE_AT_A_TIME, bench.file("500.txt", few))
    yield bench.row("Python, 500 sentences one at a time", bench.plain(few, 1), *program)


def training(bench: Bench) -> Iterator[list[str]]:
    path = data_folder() / "data/semeval2007-task5/Chinese_train_pos.xml"
    instances = random.Random(0).sample(read_dataset([path]).instances, 1000)
    records = [
        {"text": i.text, "start": i.start, "end": i.end, "sense": i.senses} for i in instances
    ]
    rows = bench.file("rows.jsonl", [*map(json.dumps, records)])
    plain, model = bench.plain([i.text for i in instances]), bench.scratch / "model"
    predict, train = (*CIYI, "predict", rows), (*CIYI, "train", rows, "-o", model)
    yield bench.row("predict, 1,000 rows", plain, *predict, "--encoder")
    yield bench.row("train, 1,000 rows", plain, *train, "--encoder")
    for method in ("bayes", "svm", "cnn", "dbn"):
        yield bench.row(
            f"train --method {method}", plain, *train, "--method", method, encoders=False
        )
        yield bench.row(f"predict with {method}", plain, *predict, "-m", model, encoders=False)


def against(bench: Bench, text: Path, other: Path, encoder: str) -> Iterator[list[str]]:
    count = _CORPUS_LINES[encoder]
    corpus = ("-i", bench.file("corpus.txt", sentences(text, count)))
    for job, arguments, rounds in (
        ("tag, one sentence", [_SENTENCE], 7),
        (f"tag, {count:,} sentences", corpus, 3),
        (f"tag --all, {count:,} sentences", [*corpus, "--all"], 3),
    ):
        tag = ("tag", "-f", "jsonl", "--encoder", encoder, *arguments)
        # With PYTHONPATH set, the other command could import this ciyi.
        ours, theirs = in_turns([(*CIYI, *tag), ("env", "-u", "PYTHONPATH", other, *tag)], rounds)
        yield [f"{job}, {encoder}", str(theirs), str(ours), f"{theirs.seconds / ours.seconds:.2f}×"]


def main() -> None:
    parser = parser_with_sentences(__doc__)
    parser.add_argument("--plain-python", default=sys.executable)
    parser.add_argument("--training", action="store_true", help="time train and predict too")
    parser.add_argument("--against", type=Path, metavar="PATH")
    parser.add_argument("--encoder", choices=ENCODERS, help="with --against, only this one")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench, text = Bench(Path(scratch), arguments.plain_python), arguments.sentences
        if arguments.against:
            rows = [["", "the other", "this", "speed"]]
            for encoder in [arguments.encoder] if arguments.encoder else ENCODERS:
                rows += against(bench, text, arguments.against, encoder)
        else:
            rows = [["", "plain BERT", "base", "fast"], *tagging(bench, text)]
            rows += training(bench) if arguments.training else ()
    print(aligned(rows))


if __name__ == "__main__":
    main()
