"""How time and memory grow with the job: python -m benchmarks.scale SENTENCES NAME..."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import ciyi
from benchmarks.inputs import data_folder, held_out, parser_with_sentences, sentences, written
from benchmarks.timing import CIYI, cost
from ciyi import limits
from ciyi.formats.sources import read_dataset
from ciyi.text.folding import fold

_TAG_FAST = (*CIYI, "tag", "--encoder", "fast")


def _line(job: str, *command: object) -> str:
    seconds, megabytes = cost(*command)
    return f"{job}: {seconds:.1f} s, {megabytes:.0f} MB"


def corpus(scratch: Path, text: Path) -> Iterator[str]:
    """The sentences, repeated. Nothing is cached between chunks, so repeats cost in full."""
    for count in (10_000, 100_000):
        lines = sentences(text, count)
        source = written(scratch / "corpus.txt", lines)
        job = f"{count:,} lines, {sum(map(len, lines)):,} characters"
        yield _line(job, *_TAG_FAST, "-i", source, "-o", scratch / "out.jsonl")


def cluster(scratch: Path, text: Path) -> Iterator[str]:
    from distributed import Client, LocalCluster

    lines = sentences(text, 40_000)
    tag = (*_TAG_FAST, "-i", written(scratch / "corpus.txt", lines), "-o", scratch / "out.jsonl")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    for count in (1, 2):
        with LocalCluster(n_workers=count, **options) as workers, Client(workers) as client:
            for core, pid in zip(
                os.sched_getaffinity(0), client.run(os.getpid).values(), strict=False
            ):
                subprocess.run(
                    ["taskset", "-apc", str(core), str(pid)], check=True, capture_output=True
                )
            seconds, _ = cost(*tag, "--scheduler", workers.scheduler_address)
        rate = sum(map(len, lines)) / seconds
        yield f"{count} worker(s): {seconds:.1f} s, {rate:,.0f} characters a second"


def concordance(scratch: Path, text: Path) -> Iterator[str]:
    lines = held_out(text)
    hits = [line for line in lines if "花" in fold(line)]
    source = written(scratch / "corpus.txt", lines)
    yield _line(f"{len(lines):,} lines", *CIYI, "concordance", "花", "-i", source)
    only_hits = written(scratch / "hits.txt", hits)
    yield _line(f"only the {len(hits):,} that hold 花", *CIYI, "concordance", "花", "-i", only_hits)


def training(scratch: Path, text: Path) -> Iterator[str]:
    model = ciyi.load()
    senses = [s for word in sorted(model.ambiguous)[1000:1100] for s in model.senses(word)][:100]
    glossary = written(
        scratch / "a.jsonl", [json.dumps({"word": s.word, "gloss": s.gloss}) for s in senses]
    )
    yield _line("train, 100 glosses", *CIYI, "train", glossary, "-o", scratch / "model")
    yield _line("tag --lexicon, 100 glosses", *CIYI, "tag", "他还没还钱。", "--lexicon", glossary)
    path = data_folder() / "data/semeval2007-task5/Chinese_train_pos.xml"
    instances = read_dataset([path]).instances
    for times in (1, 10):
        # A digit before each target makes every copy's window new.
        records = [
            {
                "text": f"{i.text[: i.start]}{n}{i.text[i.start :]}",
                "start": i.start + 1,
                "end": i.end + 1,
                "sense": i.senses,
            }
            for n in range(times)
            for i in instances
        ]
        rows = written(scratch / "rows.jsonl", [*map(json.dumps, records)])
        yield _line(f"train, {len(records):,} rows", *CIYI, "train", rows, "-o", scratch / "model")


def longest_line(scratch: Path, text: Path) -> Iterator[str]:
    line = "".join(sentences(text, 60_000))[: limits.LINE_CHARACTERS]
    source = written(scratch / "line.txt", [line])
    yield _line(f"{len(line):,} characters", *_TAG_FAST, "-i", source, "-o", scratch / "out.jsonl")
    began = time.perf_counter()
    refused = subprocess.run([*_TAG_FAST], input=(line + "多").encode(), capture_output=True)
    yield f"one more, in {time.perf_counter() - began:.1f} s: {refused.stderr.decode().strip()}"


def main() -> None:
    measures = {m.__name__: m for m in (corpus, cluster, concordance, training, longest_line)}
    parser = parser_with_sentences(__doc__)
    parser.add_argument("names", nargs="+", choices=measures)
    arguments = parser.parse_args()
    for name in arguments.names:
        with tempfile.TemporaryDirectory() as scratch:
            for line in measures[name](Path(scratch), arguments.sentences):
                print(f"{name}, {line}", flush=True)


if __name__ == "__main__":
    main()
