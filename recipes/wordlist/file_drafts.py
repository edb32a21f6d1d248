"""Move reread drafts' words to their files: python -m recipes.wordlist.file_drafts [DRAFT...]

A draft's word replaces the filed one. Every file is left sorted, and senses in order of share.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from ciyi.records import Sense
from recipes.wordlist.files import home, lexicon_files, read_words, write_words


def file_drafts(drafts: Sequence[Path]) -> None:
    files = lexicon_files()
    words = {
        word: senses for path in [*files, *drafts] for word, senses in read_words(path).items()
    }
    contents: dict[Path, list[list[Sense]]] = {path: [] for path in files}
    for senses in words.values():
        senses.sort(key=lambda sense: -(sense.share or 0))
        contents[home(senses, files)].append(senses)
    for path, content in contents.items():
        write_words(path, content)
    for draft in drafts:
        draft.unlink()


if __name__ == "__main__":
    file_drafts([Path(name) for name in sys.argv[1:]])
