"""Draw Figures 1 and 2 for docs/paper.md, and put the results of `ciyi reproduce` into the page.

python benchmarks/paper_page.py [the folder that reproduce wrote]
"""

import shutil
import sys
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ciyi.paper.features import NAMES
from ciyi.paper.frequencies import BITS
from ciyi.paper.reproduction.report import FIGURE, REPORT

DOCS = Path(__file__).parents[1] / "docs"
IMAGES = DOCS / "paper"
BEGIN, END = "<!-- results of ciyi reproduce -->\n", "<!-- end of results -->\n"
ORANGE, BLUE = "#d55e00", "#0072b2"


def canvas(right):
    """Axes whose unit is one cell, with the matrix V drawn at their origin."""
    axes = Figure(figsize=((right + 4) / 4.6, 3.6)).add_axes((0, 0, 1, 1))
    axes.set(xlim=(-4, right), ylim=(14.5, -2), aspect="equal")
    axes.axis("off")
    grid(axes, 0, 0, BITS, len(NAMES))
    for row, name in enumerate(NAMES):
        axes.text(-0.3, row + 0.5, f"F({name})", ha="right", va="center", fontsize=9)
    return axes


def grid(axes, left, top, width, height):
    for x in range(width):
        for y in range(height):
            axes.add_patch(Rectangle((left + x, top + y), 1, 1, fc="white", ec="#aaaaaa", lw=0.6))


def mark(axes, left, top, width, height, colour):
    axes.add_patch(Rectangle((left, top), width, height, fc=colour + "33", ec=colour, lw=1.5))


def arrow(axes, start, end, colour="black"):
    axes.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": colour})


def label(axes, x, y, text, colour="black"):
    axes.text(x, y, text, ha="center", va="center", color=colour, fontsize=10)


def convolution():
    axes = canvas(33)
    label(axes, 8, -1, "V: 12 frequencies, in 16 binary digits each")
    label(axes, 29.5, -1, "Z")
    grid(axes, 29, 0.5, 1, 11)
    for row in range(11):
        axes.text(30.3, row + 1, f"$a_{{{row + 1}}}$", va="center")
    for row, colour in ((0, ORANGE), (5, BLUE), (10, ORANGE)):
        mark(axes, 0, row, BITS, 2, colour)
        mark(axes, 29, row + 0.5, 1, 1, colour)
        arrow(axes, (BITS, row + 1), (29, row + 1), colour)
        label(axes, 22.5, row + 0.3, f"$R(w * v_{{{row + 1}:{row + 2}}} + b)$", colour)
    label(axes, 14.5, 13.3, "One 2×16 kernel w slides down V, a row at a time (equations 1–3)")
    return axes.figure


def network():
    axes = canvas(48)
    mark(axes, 0, 0, BITS, 2, ORANGE)
    for left, row in ((21, 3.5), (22.5, 4.5), (26, 7.5)):
        grid(axes, left, 0.5, 1, 11)
        grid(axes, 32, row, 1, 1)
        for sense in (4, 7):
            axes.plot((33, 39), (row + 0.5, sense + 0.5), color="#aaaaaa", lw=0.8)
    label(axes, 24.8, 6, "…")
    label(axes, 32.5, 6.5, "⋮")
    mark(axes, 21, 0.5, 1, 1, ORANGE)
    arrow(axes, (BITS, 1), (21, 1), ORANGE)
    arrow(axes, (27.5, 6), (31.5, 6))
    label(axes, 29.4, 5.2, "max")
    label(axes, 36, 2.8, "W, B")
    label(axes, 39.5, 6, "⋮")
    for row, sense in ((4, "1"), (7, "r")):
        grid(axes, 39, row, 1, 1)
        axes.text(40.4, row + 0.5, f"$P(s_{sense} \\mid c)$", va="center")
    for x, symbol, layer in (
        (8, "V: 12×16", "input"),
        (24, "Z: 11, for t kernels", "convolution\nequations 1–3"),
        (32.5, "D: t", "pooling\nequation 4"),
        (41, "Q: r senses", "softmax\nequations 5–7"),
    ):
        label(axes, x, -1, symbol)
        label(axes, x, 13.2, layer)
    return axes.figure


def insert_results(folder):
    shutil.copyfile(folder / FIGURE, IMAGES / FIGURE)
    report = (folder / REPORT).read_text("utf-8").replace(FIGURE, f"{IMAGES.name}/{FIGURE}")
    page = DOCS / "paper.md"
    text = page.read_text("utf-8")
    before, after = text[: text.index(BEGIN)], text[text.index(END) :]
    page.write_text(f"{before}{BEGIN}\n{report}\n{after}", encoding="utf-8")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    convolution().savefig(IMAGES / "figure1.png", dpi=110)
    network().savefig(IMAGES / "figure2.png", dpi=110)
    if len(sys.argv) > 1:
        insert_results(Path(sys.argv[1]))
