"""The files that `reproduce` writes."""

from collections.abc import Iterator

from ciyi.formats.answer_keys import key_text
from ciyi.formats.writers import table_bytes
from ciyi.paper.reproduction import tables
from ciyi.paper.reproduction.experiments import ABLATIONS, Results
from ciyi.paper.reproduction.figure import accuracy_plot

REPORT = "report.md"
FIGURE = "figure3.png"
FILE_PATTERNS = (REPORT, FIGURE, "table1.*", "all-words.*", "keys/*.key")


def files_of(results: Results) -> dict[str, bytes]:
    """Each file's content, by its path in the output folder."""
    files = {REPORT: "\n".join(_sections(results)).encode(), FIGURE: accuracy_plot(results)}
    for name, words in (("table1", results.paper_words), ("all-words", results.words)):
        rows = tables.word_table(results, words)
        files[f"{name}.md"] = tables.markdown(rows).encode()
        files[f"{name}.csv"] = table_bytes(rows, "csv")
    for system, runs in results.runs.items():
        for seed, run in enumerate(runs):
            name = f"keys/{system}-seed{seed}.key" if seed else f"keys/{system}.key"
            files[name] = key_text(results.instances, run.answers).encode()
    return files


def _sections(results: Results) -> Iterator[str]:
    seeds = len(results.runs["cnn"])
    over_seeds = f"mean ± standard deviation over {seeds} seeds" if seeds > 1 else "one seed"
    yield "### Summary\n"
    yield (
        f"Accuracy (%) on {len(results.instances):,} test instances; for the networks, "
        f"{over_seeds}. `mfs` is the training file's most frequent sense.\n"
    )
    yield tables.markdown(tables.summary_table(results))
    yield "### Table 1 and Figure 3\n"
    yield tables.markdown(tables.word_table(results, results.paper_words))
    yield f"![Each word's accuracy in the four experiments]({FIGURE})\n"
    yield "### The words that each method wins\n"
    yield tables.markdown(tables.wins_table(results))
    if ABLATIONS.keys() <= results.runs.keys():
        yield "### Where the CNN's accuracy comes from\n"
        yield (
            "The same network and settings, with one kind of feature set to NULL, or with one-hot "
            "rows in place of frequency bits.\n"
        )
        yield tables.markdown(tables.ablation_table(results))
    yield "### Significance\n"
    yield (
        "On Table 1's words. McNemar's exact test pairs instances, with seed 0; Wilcoxon's "
        "signed-rank test pairs the words' mean accuracies. Both are two-sided, and not corrected "
        "for the number of pairs.\n"
    )
    yield tables.markdown(tables.significance_table(results))
