"""What training learned about its own data: how well it works, and what to label next."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ciyi.records import Instance
from ciyi.tagging.method import EncodedWord, softmax
from ciyi.training.validation import HeldOut
from ciyi.training.words import WordData

ENOUGH_EXAMPLES = 5
_SURE_OF_ANOTHER = 0.9


class WordReport(NamedTuple):
    word: str
    examples: dict[str, int]  # for each sense
    validated: int
    right: int


class Suspect(NamedTuple):
    """A sentence that the word's other sentences put firmly under another sense."""

    instance: Instance
    likelier: str
    probability: float


@dataclass
class Report:
    words: list[WordReport] = field(default_factory=list)
    single_sense_words: list[str] = field(default_factory=list)
    suspects: list[Suspect] = field(default_factory=list)
    unlabelled: int = 0  # rows that were left out for having no sense

    @property
    def validated(self) -> int:
        return sum(word.validated for word in self.words)

    @property
    def accuracy(self) -> float | None:
        """Cross-validated, over all words; None where no sense has two examples."""
        return sum(word.right for word in self.words) / self.validated if self.validated else None

    def add(self, data: WordData, encoded: EncodedWord, held: HeldOut, sharpness: float) -> None:
        counts = dict(zip(data.senses, encoded.answers.sum(axis=0).tolist(), strict=True))
        word = encoded.senses[0].word
        self.words.append(WordReport(word, counts, len(held.uses), int(held.right().sum())))
        self.suspects += _suspects(data, held, sharpness)


def _suspects(data: WordData, held: HeldOut, sharpness: float) -> Iterator[Suspect]:
    wrong = ~held.right()
    uses, names = data.uses() if wrong.any() else [], list(data.senses)
    for use, chances in zip(held.uses[wrong], softmax(sharpness * held.scores[wrong]), strict=True):
        if chances.max() >= _SURE_OF_ANOTHER:
            yield Suspect(uses[use][0], names[chances.argmax()], float(chances.max()))
