"""Choose the settings of the paper's methods by cross-validation on SemEval's training file.

    CIYI_DATA=DIR python benchmarks/paper_tuning.py [bayes dbn svm cnn cnn-adam features heights]

Every method gets the same folds and the same search: a starting point and ten changes, tried in
turn, each kept if it raises macro accuracy. The test file is never opened.
"""

import os
import sys
from collections import Counter
from pathlib import Path

from ciyi.evaluation import evaluate_answers
from ciyi.paper import tagging
from ciyi.paper.cilin import NO_CLASS, load_cilin
from ciyi.paper.reproduction.semeval import TRAINING_FILE, Sentence, read_sentences
from ciyi.paper.reproduction.trial import Trial
from ciyi.text.line import mentions_of

FOLDS = 3

# For each setting, its starting value and then the changes.
NETWORK = {
    "penalty": (0.01, 0.001, 0.05),
    "initial_spread": (0.2, 0.05, 0.5),
    "kernels": (128, 64, 256),
}
SEARCHES = {
    "bayes": {"smoothing": (0.3, 0.01, 0.03, 0.05, 0.1, 0.2, 0.5, 0.7, 1, 2, 3)},
    "dbn": {
        "pretraining_rate": (0.05, 0.01),
        "pretraining_iterations": (20, 5),
        "learning_rate": (0.01, 0.003, 0.03),
        "penalty": (0.01, 0.001, 0.05),
        "iterations": (100, 50, 200),
        "layers": (2, 3),
        "units": (64, 128),
    },
    "svm": {"gamma": (0.02, 0.002, 0.005, 0.01, 0.04, 0.08), "cost": (3, 0.5, 1, 2, 10, 100)},
    "cnn": {"learning_rate": (0.2, 0.05, 0.5), **NETWORK, "iterations": (200, 100, 400)},
    "cnn-adam": {
        "optimiser": ("adam",),
        "learning_rate": (0.005, 0.002, 0.02),
        **NETWORK,
        "iterations": (100, 50, 200),
    },
}


def trials_of(sentences, cilin):
    """Each sense's sentences are dealt to the folds in turn; frequencies are counted without
    the held-out fold, as they are without the test file."""
    turns = Counter()
    folds = [[] for _ in range(FOLDS)]
    for one in sorted(sentences, key=lambda one: one.instance.senses):
        turns[one.instance.word] += 1
        folds[turns[one.instance.word] % FOLDS].append(one)
    return [
        Trial([one for fold in folds if fold is not held for one in fold], held, cilin)
        for held in folds
    ]


def accuracy(trials, method, options):
    instances = [instance for trial in trials for instance in trial.test]
    answers = [answer for trial in trials for answer in trial.answers(method, options)]
    return 100 * evaluate_answers(instances, answers).macro


def search(trials, name):
    method = name.partition("-")[0]
    best = {setting: values[0] for setting, values in SEARCHES[name].items()}
    best_score = accuracy(trials, method, best)
    print(f"{name}: start {best_score:.1f}", flush=True)
    for setting, values in SEARCHES[name].items():
        for value in values[1:]:
            score = accuracy(trials, method, best | {setting: value})
            print(f"  {setting}={value} {score:.1f}", flush=True)
            if score > best_score:
                best, best_score = best | {setting: value}, score
    print(f"{name}: best {best_score:.1f} with {best}", flush=True)


class TagBlindCilin:
    """The rival rule for a word's class: its earliest group, whatever its part of speech."""

    def class_of(self, token):
        return next(iter(load_cilin().classes(token.form)), NO_CLASS)


def retagged(sentences, tagger):
    instances = [one.instance for one in sentences]
    for instance, mention in zip(instances, mentions_of(instances), strict=True):
        left, right = tagging.sides(mention)
        yield Sentence(instance, *map(tagger, (left, mention.key, right)))


def compare_features(sentences):
    """Judged by the SVM, which uses all 12 features and has no seed."""
    choices = {
        "the files' tags": (sentences, load_cilin()),
        "the files' tags, classes blind to the tag": (sentences, TagBlindCilin()),
        "jieba's tags": (retagged(sentences, tagging.jieba_tokens), load_cilin()),
        "jieba's tags, phrases split": (retagged(sentences, tagging.tagged), load_cilin()),
    }
    for name, choice in choices.items():
        print(f"{name}: {accuracy(trials_of(*choice), 'svm', {}):.1f}", flush=True)


def compare_heights(trials):
    """Not a choice, as the paper fixes h at 2. At 12 the pooling has no position to forget."""
    for height in (4, 12):
        print(f"h={height}: {accuracy(trials, 'cnn', {'kernel_height': height}):.1f}", flush=True)


def main():
    if "CIYI_DATA" not in os.environ:
        sys.exit("Skipped: set CIYI_DATA to the folder that holds data/semeval2007-task5.")
    folder = Path(os.environ["CIYI_DATA"], "data", "semeval2007-task5")
    sentences = read_sentences(folder / TRAINING_FILE)
    trials = trials_of(sentences, load_cilin())
    for name in sys.argv[1:] or [*SEARCHES, "features", "heights"]:
        if name == "features":
            compare_features(sentences)
        elif name == "heights":
            compare_heights(trials)
        else:
            search(trials, name)


if __name__ == "__main__":
    main()
