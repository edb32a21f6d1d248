"""Word sense disambiguation for Chinese: raw text in, each ambiguous word's sense out."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ciyi.api import evaluate, load, train
    from ciyi.corpus.concordance.api import concordance
    from ciyi.corpus.concordance.counts import Concordance
    from ciyi.corpus.discovery.api import discover
    from ciyi.corpus.discovery.groups import Discovery
    from ciyi.corpus.pinyin import pinyin_corpus
    from ciyi.corpus.runs import tag_corpus
    from ciyi.errors import CiyiError
    from ciyi.evaluation import Evaluation
    from ciyi.formats.frames import to_frame
    from ciyi.model import Model
    from ciyi.reading.annotating import annotate
    from ciyi.reading.vocabulary import VocabularyRow, vocabulary
    from ciyi.records import Choice, DictionaryEntry, Phrase, Sense, Word

__all__ = [
    "Choice",
    "CiyiError",
    "Concordance",
    "DictionaryEntry",
    "Discovery",
    "Evaluation",
    "Model",
    "Phrase",
    "Sense",
    "VocabularyRow",
    "Word",
    "annotate",
    "concordance",
    "discover",
    "evaluate",
    "load",
    "pinyin_corpus",
    "tag_corpus",
    "to_frame",
    "train",
    "vocabulary",
]

# spaCy imports this package in every program that it runs, so names load on first use.
_HOMES = (
    "errors",
    "records",
    "api",
    "formats.frames",
    "corpus.runs",
    "corpus.pinyin",
    "reading.annotating",
    "reading.vocabulary",
    "corpus.concordance.api",
    "corpus.discovery.api",
)


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(f"ciyi.{home}"), name, None):
            return found
    raise AttributeError(f"module 'ciyi' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
