"""The lexicon's files. Each is named for the first syllable that it holds, like a guide word."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ciyi.formats.rows import lexicon_rows
from ciyi.formats.sources import read_dataset
from ciyi.formats.writers import table_bytes
from ciyi.records import Sense

LEXICON = Path(__file__).parents[2] / "lexicon"


def lexicon_files(folder: Path = LEXICON) -> list[Path]:
    return sorted(folder.glob("*.tsv"), key=lambda path: path.stem)


@cache
def released_slugs() -> dict[str, list[str]]:
    """Each released word's senses, which must stay, as users have stored their names."""
    lines = Path(__file__).with_name("released.txt").read_text(encoding="utf-8").splitlines()
    return {word: slugs for word, *slugs in map(str.split, lines)}


def dropped_slugs(senses: list[Sense]) -> list[str]:
    kept = {sense.sense for sense in senses}
    return [slug for slug in released_slugs().get(senses[0].word, ()) if slug not in kept]


def read_words(path: Path) -> dict[str, list[Sense]]:
    words: dict[str, list[Sense]] = {}
    for sense in read_dataset([path], encoding="utf-8").senses:
        words.setdefault(sense.word, []).append(sense)
    return words


def read_lexicon(paths: Iterable[Path] = (LEXICON,)) -> dict[str, list[Sense]]:
    """The words of some files and folders. A later file's word replaces an earlier one's."""
    files = [f for path in paths for f in (lexicon_files(path) if path.is_dir() else [path])]
    return {word: senses for file in files for word, senses in read_words(file).items()}


def write_words(path: Path, words: Iterable[list[Sense]]) -> None:
    ordered = sorted(words, key=lambda senses: (spelling(senses), senses[0].word))
    rows = lexicon_rows(sense for senses in ordered for sense in senses)
    path.write_bytes(table_bytes(rows, "tsv"))


def spelling(senses: list[Sense]) -> str:
    """The first sense's pinyin in plain letters, by which the word is filed."""
    letters = unicodedata.normalize("NFD", senses[0].pinyin)
    return "".join(letter for letter in letters if "a" <= letter <= "z")


def home(senses: list[Sense], files: list[Path]) -> Path:
    """The last of the sorted `files` whose name doesn't come after the word's spelling."""
    return [files[0], *(path for path in files if path.stem <= spelling(senses))][-1]
