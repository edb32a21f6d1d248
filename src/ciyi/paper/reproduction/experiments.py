"""Section 4 of the paper: run its four experiments, and ours beside them."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ciyi.errors import CiyiError
from ciyi.evaluation import Answers, evaluate_answers
from ciyi.paper.cilin import load_cilin
from ciyi.paper.reproduction import semeval
from ciyi.paper.reproduction.trial import Trial
from ciyi.progress import Progress, chunks
from ciyi.records import Array, Dataset, Instance
from ciyi.training import train_model

PAPER_WORDS = (
    *("表面", "菜", "单位", "动摇", "儿女", "镜头", "开通", "气息", "气象", "使"),
    *("推翻", "望", "眼光", "震惊", "中医", "本", "补", "成立", "队伍", "赶"),
    *("旗帜", "日子", "天地", "挑", "长城", "吃", "动", "叫"),
)


class Experiment(NamedTuple):
    method: str
    options: Mapping[str, Any] = {}
    kinds: str = "WPS"

    @property
    def is_seeded(self) -> bool:
        return self.method in ("cnn", "dbn")


PAPER_EXPERIMENTS = {name: Experiment(name) for name in ("bayes", "dbn", "svm", "cnn")}
MAIN_EXPERIMENTS = PAPER_EXPERIMENTS | {"cnn-adam": Experiment("cnn", {"optimiser": "adam"})}
ABLATIONS = {
    "cnn-no-form": Experiment("cnn", kinds="PS"),
    "cnn-no-tag": Experiment("cnn", kinds="WS"),
    "cnn-no-class": Experiment("cnn", kinds="WP"),
    "cnn-one-hot": Experiment("cnn", {"inputs": "one-hot"}),
}


class Run(NamedTuple):
    """One system, with one seed."""

    answers: Answers
    micro: float
    by_word: dict[str, float]
    cpu_seconds: float


@dataclass
class Results:
    instances: Sequence[Instance]
    runs: dict[str, list[Run]] = field(default_factory=dict)  # by system, one for each seed

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(instance.word for instance in self.instances))

    @property
    def paper_words(self) -> list[str]:
        words = self.words
        return [word for word in PAPER_WORDS if word in words]

    @property
    def main_systems(self) -> list[str]:
        return [name for name in (*MAIN_EXPERIMENTS, "mfs", "contextual") if name in self.runs]

    def accuracies(self, system: str, words: Sequence[str]) -> Array:
        """(seeds, words) percentages. A row's mean is equation 16."""
        return np.array([[100 * run.by_word[word] for word in words] for run in self.runs[system]])

    def add(self, system: str, answers: Answers, began: float) -> None:
        seconds = time.process_time() - began
        scored = evaluate_answers(self.instances, answers)
        by_word = dict(zip(self.words, (word.accuracy for word in scored.words), strict=True))
        self.runs.setdefault(system, []).append(Run(answers, scored.micro, by_word, seconds))


def run_experiments(
    folder: Path,
    *,
    seeds: int,
    contextual: bool,
    ablation: bool,
    frequencies: Path | None,
    cilin: Path | None,
    progress: Progress,
) -> Results:
    names = semeval.TRAINING_FILE, semeval.TEST_FILE, semeval.TEST_KEY
    training, test, key = (semeval.find_file(folder, name) for name in names)
    trial = Trial(
        semeval.read_sentences(training),
        semeval.read_sentences(test, key),
        load_cilin(cilin),
        frequencies,
    )
    results = Results(trial.test)
    if not results.paper_words:
        raise CiyiError(f"{test} has none of the paper's 28 words. Use the task's own files.")
    results.add("mfs", trial.most_frequent_senses(), time.process_time())
    if contextual:  # first, so that a failed download costs no time
        began = time.process_time()
        results.add("contextual", _contextual_answers(trial, progress), began)
    jobs = [
        (name, experiment, seed)
        for name, experiment in (MAIN_EXPERIMENTS | (ABLATIONS if ablation else {})).items()
        for seed in range(seeds if experiment.is_seeded else 1)
    ]
    for ((name, (method, options, kinds), seed),) in chunks(jobs, 1, "Experiments", progress):
        began = time.process_time()
        results.add(name, trial.answers(method, {**options, "seed": seed}, kinds), began)
    return results


def _contextual_answers(trial: Trial, progress: Progress) -> Answers:
    model = train_model(Dataset(instances=trial.training), "contextual", {}, progress)
    return [word.sense for word in model.answer(trial.test, progress)]
