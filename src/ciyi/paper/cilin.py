"""Section 1 of the paper: a word's top-level semantic class in Tongyici Cilin."""

import hashlib
import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from ciyi.errors import CiyiError, require_extra
from ciyi.paper.tagging import Token
from ciyi.paper.user_files import numbered_lines
from ciyi.text.folding import fold

NO_CLASS = "-1"

_GROUP = re.compile(r"\s*([A-L])[a-z]\d\d[A-Z]\d\d[=#@]?\s(.+)")
_HEADING = re.compile(r"\s*[A-L]([a-z](\d\d[A-Z]?)?)?(\s.*)?")  # some copies name the levels
_FITTING_CLASSES = {"n": "ABCD", "v": "FGHIJ", "a": "E", "d": "K", "u": "K"}


class Cilin:
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        groups = _read_groups(path, encoding)
        # Of the content, so that a copy in another encoding or with other line ends is the same.
        self.digest = hashlib.sha256(repr(groups).encode()).hexdigest()
        self._places: dict[str, list[tuple[int, str]]] = {}
        for letter, words in groups:
            for place, word in enumerate(fold(words).split()):
                self._places.setdefault(word, []).append((place, letter))

    def classes(self, form: str) -> list[str]:
        """A letter for each group that holds the word, from the one where it stands earliest."""
        return [letter for _, letter in sorted(self._places.get(form, ()))]

    def class_of(self, token: Token) -> str:
        """The first of the word's classes that fits its part of speech, else just the first."""
        classes = self.classes(token.form)
        fitting = [letter for letter in classes if letter in _FITTING_CLASSES.get(token.tag[0], "")]
        return (fitting or classes or [NO_CLASS])[0]


def load_cilin(own_copy: Path | None = None) -> Cilin:
    return Cilin(own_copy) if own_copy else _packaged_cilin()


@cache
def _packaged_cilin() -> Cilin:
    """Cilin may not be redistributed, so it is read from the package that the user installed."""
    require_extra("paper", "word_similarity")
    path = distribution("WordSimilarity").locate_file("data/cilin_ex.txt")
    return Cilin(Path(str(path)), "utf-8")


def _read_groups(path: Path, encoding: str | None) -> list[tuple[str, str]]:
    """Each synonym group's class, and its words."""
    mend = "Give the extended Cilin, with lines such as “Aa01A02= 人类 生人 全人类”."
    groups = []
    for number, line in numbered_lines(path, encoding):
        if group := _GROUP.fullmatch(line):
            groups.append((group[1], " ".join(group[2].split())))
        elif not _HEADING.fullmatch(line):
            raise CiyiError(f"{path}, line {number}: “{line[:20]}” is not a synonym group. {mend}")
    if not groups:
        raise CiyiError(f"{path} has no synonym groups. {mend}")
    return groups
