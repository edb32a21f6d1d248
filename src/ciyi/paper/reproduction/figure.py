"""Figure 3 of the paper: each word's accuracy in the four experiments."""

import io
from collections.abc import Sequence

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from pypinyin import Style, lazy_pinyin

from ciyi.paper.reproduction.experiments import PAPER_EXPERIMENTS, Results

_STYLES = {
    "bayes": ("Bayes", "#999999", "s"),
    "dbn": ("DBN", "#009e73", "^"),
    "svm": ("SVM", "#0072b2", "D"),
    "cnn": ("CNN", "#d55e00", "o"),
}


def accuracy_plot(results: Results) -> bytes:
    """As a PNG."""
    words = results.paper_words
    figure = Figure(figsize=(11, 4.6), layout="constrained")
    axes = figure.subplots()
    for system in PAPER_EXPERIMENTS:
        label, colour, marker = _STYLES[system]
        accuracies = results.accuracies(system, words).mean(axis=0)
        axes.plot(accuracies, label=label, color=colour, marker=marker, markersize=4, linewidth=1.2)
    labels, font = word_labels(words, [entry.fname for entry in font_manager.fontManager.ttflist])
    font_properties = font_manager.FontProperties(fname=font, size=10)
    axes.set_xticks(range(len(words)), labels, fontproperties=font_properties)
    axes.tick_params("x", labelrotation=0 if font else 60)
    axes.set(ylabel="Accuracy (%)", ylim=(0, 103))
    axes.margins(x=0.02)
    axes.grid(color="#eeeeee")
    axes.legend(loc="lower left", ncols=len(_STYLES))
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=130)
    return image.getvalue()


def word_labels(words: Sequence[str], fonts: Sequence[str]) -> tuple[list[str], str | None]:
    """The words and a font file that has all their characters, or else their pinyin and None."""
    for font in sorted(set(fonts)):
        if _has_characters(font, "".join(words)):
            return list(words), font
    return ["".join(lazy_pinyin(word, Style.TONE)) for word in words], None


def _has_characters(font: str, text: str) -> bool:
    try:
        face = FT2Font(font)
    except (OSError, RuntimeError):  # matplotlib's list of fonts can be stale
        return False
    # A last-resort font claims every character, and draws them all as one box.
    glyphs = {face.get_char_index(ord(character)) for character in text}
    return 0 not in glyphs and len(glyphs) == len(set(text)) and "Last" not in face.family_name
