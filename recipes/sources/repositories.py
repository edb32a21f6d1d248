"""The public repositories, at the commits that the labels were made from."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from recipes.sources import prose


class Repository(NamedTuple):
    name: str
    commit: str
    genre: str
    documents: Callable[[Path], prose.Documents]

    @property
    def folder(self) -> str:
        return self.name.replace("/", "+")


REPOSITORIES = (
    Repository(
        "NodeBE4/news-beyond-wall", "1032e17750f104e31ff94603924abcca6caf8c73", "news", prose.news
    ),
    Repository(
        "aldohemsn/chinese-political-corpora",
        "99bc4b01d11c2b884a83ecc8f966d97e17cd450e",
        "official",
        prose.work_reports,
    ),
    Repository("LawRefBook/Laws", "2f4c5c23716267af9dbebbbbd6cbbf732b101981", "legal", prose.laws),
    Repository(
        "mcjkurz/qhchina-data", "5246bd20375850747ab42e82e9747ff4dfde6595", "fiction", prose.lao_she
    ),
    Repository(
        "Ac-heron/luxun", "b859e5043211b9ead7417ba3f5776e81eaf9213c", "fiction", prose.lu_xun
    ),
    Repository(
        "hankinghu/literature-books",
        "864c0e77c64fba4ce8538282ecaa4af2baec9d69",
        "fiction",
        prose.collected_works,
    ),
    Repository(
        "audreyt/transcript",
        "1524a5d25dd6a05608062d9f86ae3b57f2be79da",
        "speech",
        prose.transcripts,
    ),
    Repository(
        "thu-coai/KdConv", "653db76432de09a004ba708a68f8bbd5500e6bec", "speech", prose.dialogues
    ),
    Repository(
        "Roxaleen/hsk-annotated-corpus",
        "a9d25b68222d2fdf047de12937aa9f832de6bd8b",
        "everyday",
        prose.tatoeba,
    ),
    Repository(
        "LCTT/TranslateProject",
        "4948360714403ebcefc3abff80dcc69ad706bf5d",
        "web",
        prose.translated_articles,
    ),
    Repository(
        "Anduin2017/HowToCook", "cbeb536760320efe24f9a61fe354a318d5887e30", "web", prose.recipes
    ),
    Repository(
        "DRCKnowledgeTeam/DRCD",
        "b944790de5af02c5fbb7cd9cb1473d27d169eebf",
        "encyclopedia",
        prose.drcd,
    ),
    Repository(
        "ymcui/cmrc2018", "c0eb1b6ba219847457e6af3180da722bbeb656af", "encyclopedia", prose.cmrc
    ),
)
GENRES = tuple(dict.fromkeys(repository.genre for repository in REPOSITORIES))
