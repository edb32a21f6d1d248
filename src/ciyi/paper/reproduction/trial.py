"""Train one of the paper's classifiers on tagged sentences, and answer others."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ciyi.paper import frequencies
from ciyi.paper.cilin import Cilin
from ciyi.paper.classifier import Classifier
from ciyi.paper.features import NAMES, NULL_ID, feature_ids, neighbours, unit
from ciyi.paper.reproduction.semeval import Sentence
from ciyi.records import Array


class Trial:
    """One split into training and test sentences, with the features that all its runs share."""

    def __init__(
        self,
        training: Sequence[Sentence],
        test: Sequence[Sentence],
        cilin: Cilin,
        corpus: Path | None = None,
    ) -> None:
        self.training = [sentence.instance for sentence in training]
        self.test = [sentence.instance for sentence in test]
        self._training_ids, self._test_ids = _ids(training, cilin), _ids(test, cilin)
        tokens = (token for one in training for token in one.before + one.target + one.after)
        self._frequencies = frequencies.count(
            frequencies.read_corpus(corpus, cilin) if corpus else (unit(t, cilin) for t in tokens)
        )

    def answers(
        self, method: str, options: Mapping[str, Any], kinds: Collection[str] = "WPS"
    ) -> list[str | None]:
        """For each test sentence. Features of any but the `kinds` are set to NULL."""
        classifier = Classifier(method, options, self._frequencies)
        kept = np.array([name[0] in kinds for name in NAMES])
        training_ids = np.where(kept, self._training_ids, NULL_ID)
        test_ids = np.where(kept, self._test_ids, NULL_ID)
        answers: dict[int, str] = {}
        for word in dict.fromkeys(one.word for one in self.training):
            taught = [row for row, one in enumerate(self.training) if one.word == word]
            if asked := [row for row, one in enumerate(self.test) if one.word == word]:
                labels = [self.training[row].senses for row in taught]
                senses = list(dict.fromkeys(sense for label in labels for sense in label))
                right = np.array([[sense in label for sense in senses] for label in labels])
                head = classifier.fit(word, training_ids[taught], right)
                best = classifier.score(head, test_ids[asked]).argmax(axis=1)  # equation 7
                answers.update(zip(asked, (senses[index] for index in best), strict=True))
        return [answers.get(row) for row in range(len(self.test))]

    def most_frequent_senses(self) -> list[str | None]:
        """Counted on the training sentences. A tie goes to the sense seen first."""
        counts = Counter((one.word, sense) for one in self.training for sense in one.senses)
        commonest = dict(pair for pair, _ in reversed(counts.most_common()))
        return [commonest.get(one.word) for one in self.test]


def _ids(sentences: Sequence[Sentence], cilin: Cilin) -> Array:
    return np.array([feature_ids(neighbours(one.before, one.after, cilin)) for one in sentences])
