"""Move reread drafts' words to their files: python -m recipes.wordlist.file_drafts [DRAFT...]

A draft's word replaces the filed one. Every file is left sorted, and senses in order of share.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from ciyi.errors import CiyiError
from ciyi.records import Sense
from recipes.wordlist.files import (
    LEXICON,
    dropped_slugs,
    home,
    lexicon_files,
    read_lexicon,
    read_words,
    write_words,
)


def file_drafts(drafts: Sequence[Path], folder: Path = LEXICON) -> None:
    """File the drafts and delete them. If any is refused, nothing is changed."""
    files = lexicon_files(folder)
    contents: dict[Path, list[list[Sense]]] = {path: [] for path in files}
    for senses in (read_lexicon(files) | _drafted_words(drafts, files)).values():
        senses.sort(key=lambda sense: -(sense.share or 0))
        contents[home(senses, files)].append(senses)
    for path, content in contents.items():
        write_words(path, content)
    for draft in drafts:
        draft.unlink()


def _drafted_words(drafts: Sequence[Path], files: list[Path]) -> dict[str, list[Sense]]:
    words: dict[str, list[Sense]] = {}
    drafted_in: dict[str, Path] = {}
    refusals = []
    for draft in drafts:
        entries = read_words(draft)
        if any(map(draft.samefile, files)):
            raise CiyiError(f"{draft} is filed already, and would be deleted. Name only drafts.")
        for word, senses in entries.items():
            if dropped := dropped_slugs(senses):
                refusals.append(f"{draft}: {word} drops the released {dropped}. Put them back.")
            if word in words:
                refusals.append(f"{draft}: {word} is also in {drafted_in[word]}. Keep one.")
            words[word], drafted_in[word] = senses, draft
    if refusals:
        raise CiyiError("\n".join(refusals))
    return words


if __name__ == "__main__":
    try:
        file_drafts([Path(name) for name in sys.argv[1:]])
    except CiyiError as error:
        sys.exit(str(error))
