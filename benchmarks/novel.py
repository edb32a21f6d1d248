"""Time and memory to annotate a novel, and to list its vocabulary.

python -m benchmarks.novel NOVEL.txt [--encoder base]
"""

import argparse
import tempfile
from html import escape
from pathlib import Path

from benchmarks.timing import CIYI, cost
from ciyi.formats.decoding import read_text
from tests.documents import epub

_PARAGRAPHS_PER_CHAPTER = 100


def as_epub(text: str) -> bytes:
    blocks = [f"<p>{escape(line)}</p>" for line in text.splitlines() if line.strip()]
    starts = range(0, len(blocks), _PARAGRAPHS_PER_CHAPTER)
    return epub(*("\n".join(blocks[at : at + _PARAGRAPHS_PER_CHAPTER]) for at in starts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novel", type=Path)
    parser.add_argument("--characters", type=int, default=300_000)
    parser.add_argument("--encoder", default="fast")
    arguments = parser.parse_args()
    text = read_text(arguments.novel)[: arguments.characters]
    print(f"{len(text):,} characters\n\n| Command | Seconds | Memory, MB | Output, MB |")
    print("|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "novel.txt").write_text(text, encoding="utf-8")
        (folder / "novel.epub").write_bytes(as_epub(text))
        for command, given, result in (
            ("annotate", "novel.txt", "out.html"),
            ("annotate", "novel.epub", "out.epub"),
            ("vocabulary -i", "novel.epub", "out.apkg"),
            ("vocabulary -i", "novel.epub", "out.xlsx"),
        ):
            files = folder / given, "-o", folder / result
            spent = cost(*CIYI, *command.split(), *files, "--encoder", arguments.encoder)
            size = (folder / result).stat().st_size / 1e6
            figures = f"{spent.seconds:.1f} | {spent.megabytes:.0f} | {size:.1f}"
            print(f"| `{command} {given} -o {result}` | {figures} |")


if __name__ == "__main__":
    main()
