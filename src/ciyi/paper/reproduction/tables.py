"""The results as tables: rows of text, with the header first."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

from ciyi.evaluation import compare
from ciyi.paper.reproduction.experiments import ABLATIONS, PAPER_EXPERIMENTS, Results
from ciyi.records import Array

Rows = list[list[str]]


def word_table(results: Results, words: Sequence[str]) -> Rows:
    systems = results.main_systems
    cells = _mean_accuracies(results, systems, words).T
    rows = zip([*words, "mean"], [*cells, cells.mean(axis=0)], strict=True)
    return [["word", *systems], *([word, *(f"{x:.1f}" for x in row)] for word, row in rows)]


def summary_table(results: Results) -> Rows:
    paper, every = results.paper_words, results.words
    header = [f"macro, {len(paper)} words", f"macro, all {len(every)}", f"micro, all {len(every)}"]
    rows = [["system", *header, "CPU seconds a seed"]]
    for system in results.main_systems:
        runs = results.runs[system]
        macros = [results.accuracies(system, words).mean(axis=1) for words in (paper, every)]
        scores = [*macros, np.array([100 * run.micro for run in runs])]
        rows.append([system, *map(_spread, scores), f"{fmean(r.cpu_seconds for r in runs):.1f}"])
    return rows


def ablation_table(results: Results) -> Rows:
    word_lists = results.paper_words, results.words
    rows = [["system"]]
    for words in word_lists:
        rows[0] += [f"macro, {len(words)} words", "against cnn"]
    for system in ABLATIONS:
        rows.append([system])
        for words in word_lists:
            macros = results.accuracies(system, words).mean(axis=1)
            change = macros.mean() - results.accuracies("cnn", words).mean()
            rows[-1] += [_spread(macros), f"{change:+.1f}"]
    return rows


def wins_table(results: Results) -> Rows:
    words, systems = results.paper_words, list(PAPER_EXPERIMENTS)
    cells = _mean_accuracies(results, systems, words)
    is_best = cells == cells.max(axis=0)
    is_alone = is_best.sum(axis=0) == 1
    rows = [["system", "best alone", "joint best"]]
    for system, won in zip(systems, is_best, strict=True):
        groups = [np.array(words)[won & is_alone], np.array(words)[won & ~is_alone]]
        rows.append([system, *(f"{len(g)}: {' '.join(g)}" if len(g) else "0" for g in groups)])
    return rows


def significance_table(results: Results) -> Rows:
    """Each pair of the paper's methods, and the CNN against each other system."""
    from scipy.stats import wilcoxon

    words = results.paper_words
    chosen = [row for row, instance in enumerate(results.instances) if instance.word in words]
    instances = [results.instances[row] for row in chosen]
    others = [name for name in results.main_systems if name not in PAPER_EXPERIMENTS]
    others += [name for name in ABLATIONS if name in results.runs]
    rows = [["first", "second", "only first right", "only second right", "McNemar p", "Wilcoxon p"]]
    for pair in [*combinations(PAPER_EXPERIMENTS, 2), *(("cnn", other) for other in others)]:
        first, second = ([results.runs[name][0].answers[row] for row in chosen] for name in pair)
        wins, losses, by_instance = compare(instances, first, second)
        gaps = np.subtract(*_mean_accuracies(results, pair, words)).round(6)
        by_word = wilcoxon(gaps[gaps != 0], method="approx").pvalue if gaps.any() else 1.0
        rows.append([*pair, str(wins), str(losses), f"{by_instance:.2g}", f"{by_word:.2g}"])
    return rows


def markdown(rows: Rows) -> str:
    header, *body = rows
    return "".join(f"| {' | '.join(row)} |\n" for row in (header, ["---"] * len(header), *body))


def _mean_accuracies(results: Results, systems: Sequence[str], words: Sequence[str]) -> Array:
    """(systems, words), rounded so that equal accuracies compare equal."""
    return np.array([results.accuracies(name, words).mean(axis=0) for name in systems]).round(9)


def _spread(scores: Array) -> str:
    """The mean, and the standard deviation over seeds where there are several."""
    return f"{scores.mean():.1f}" + (f" ± {scores.std(ddof=1):.1f}" if len(scores) > 1 else "")
