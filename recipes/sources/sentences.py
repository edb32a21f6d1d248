"""Cut the repositories' prose into sentences, and reserve documents for the benchmark."""

import hashlib
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ciyi.errors import CiyiError
from recipes.sources.repositories import REPOSITORIES, Repository
from recipes.sources.script import HAN, simplified

_SENTENCE = re.compile(r".+?(?:[。！？!?]+[”’」』）》)]*|$)")
_MARKS_OF_0_1 = str.maketrans(",!?;:()“”‘’—–妳牠祂", "，！？；：（）「」『』──你它他")
_INVISIBLE = re.compile("[\x00-\x08\x7f\u200b-\u200f\u202a-\u202e\u2060\ue000-\uf8ff\ufeff]")


class Sentence(NamedTuple):
    id: str
    text: str
    genre: str
    source: str  # the repository, as owner/name
    document: str  # unique within the source
    held_out: bool  # reserved for the benchmark: nothing may be trained on it


def sentence_id(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def split_sentences(paragraph: str) -> list[str]:
    spaced = " ".join(_INVISIBLE.sub("", paragraph).split())
    return [piece.strip() for piece in _SENTENCE.findall(spaced) if HAN.search(piece)]


def read_sentences(checkouts: Path) -> Iterator[Sentence]:
    """Every distinct sentence, in document order, of the `owner+name` folders in `checkouts`."""
    present = [one for one in REPOSITORIES if (checkouts / one.folder).is_dir()]
    if not present:
        raise CiyiError(
            f"{checkouts} holds none of the sources. "
            f"Check each out in a folder named like {REPOSITORIES[0].folder}."
        )
    seen = set()
    for repository in present:
        for document, paragraphs in repository.documents(checkouts / repository.folder):
            held_out = _is_reserved(repository, document, paragraphs)
            for text in (text for paragraph in paragraphs for text in split_sentences(paragraph)):
                if (key := sentence_id(text)) not in seen:
                    seen.add(key)
                    yield Sentence(key, text, repository.genre, repository.name, document, held_out)


def _is_reserved(repository: Repository, document: str, paragraphs: list[str]) -> bool:
    """A tenth of the documents, avoiding what version 0.1 learned from, so it can be scored too."""
    if repository.name == "thu-coai/KdConv":
        return False  # 0.1 saw every dialogue, and the transcripts supply this genre
    if repository.genre == "official":
        return document.endswith("5")  # one year in ten: there are too few for a hash to be even
    if repository.genre == "everyday":
        # The eighth that 0.1 held out. A sentence's two scripts fall together.
        plain = unicodedata.normalize("NFKC", simplified(paragraphs[0]).replace("…", "⋯"))
        return zlib.crc32(plain.lower().translate(_MARKS_OF_0_1).encode()) % 8 == 0
    return int(sentence_id(f"{repository.name}/{document}"), 16) % 10 == 0


def save_sentences(sentences: Iterable[Sentence], path: Path) -> None:
    """No header and no quoting: id, genre, source, document, held_out as 0 or 1, and text."""
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8", newline="\n") as file:
        for s in sentences:
            file.write(f"{s.id}\t{s.genre}\t{s.source}\t{s.document}\t{s.held_out:d}\t{s.text}\n")
    partial.replace(path)


def load_sentences(path: Path) -> list[Sentence]:
    with path.open(encoding="utf-8") as file:
        rows = (line.removesuffix("\n").split("\t") for line in file)
        return [
            Sentence(key, text, genre, source, document, held_out == "1")
            for key, genre, source, document, held_out, text in rows
        ]


def extract_sentences(output: Path, checkouts: Path) -> None:
    save_sentences(read_sentences(checkouts), output / "sentences.tsv")
