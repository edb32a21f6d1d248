"""The parts of training that accuracy on a few examples would not show to be broken."""

import numpy as np
import pytest

from ciyi.methods.gloss import Expectation
from ciyi.methods.gloss_tuning import FEWEST_WORDS, tuned
from ciyi.records import Sense
from ciyi.tagging.method import EncodedWord, softmax
from ciyi.training.validation import HeldOut, best_sharpness

SENSES = (Sense("词", "a"), Sense("词", "b"))


def held_out(overconfidence, labelled=True):
    random = np.random.default_rng(0)
    scores = random.normal(0, 1.5, (3000, 2))
    answers = np.eye(2, dtype=bool)[(random.random(3000) < softmax(scores)[:, 1]).astype(int)]
    word = EncodedWord(SENSES, scores, answers, np.full(3000, labelled), np.zeros((2, 0)))
    return [word], [HeldOut(np.arange(3000), overconfidence * scores, answers)]


@pytest.mark.parametrize("overconfidence", [0.5, 1, 3])
def test_the_best_sharpness_undoes_overconfidence(overconfidence):
    assert best_sharpness(*held_out(overconfidence)) == pytest.approx(1 / overconfidence, rel=0.12)


def test_a_lexicons_examples_leave_the_sharpness_alone():
    assert best_sharpness(*held_out(3, labelled=False)) == 1


def words_whose_glosses_mislead(count):
    """Each sense's uses lie at a fixed map of its gloss, which the matcher knows nothing of."""
    random = np.random.default_rng(0)
    hidden = random.normal(size=(6, 4))
    words, truths = [], []
    for _ in range(count):
        glosses = random.normal(size=(2, 6))
        places = (glosses - glosses.mean(axis=0)) @ hidden
        answers = np.repeat(np.eye(2, dtype=bool), 8, axis=0)
        features = answers @ places + random.normal(0, 0.1, (16, 4))
        words.append(EncodedWord(SENSES, features, answers, np.ones(16, bool), glosses))
        truths.append(places)
    return words, np.array(truths), [Expectation(np.zeros(4), np.zeros((2, 4)))] * count


def test_other_words_labels_tune_the_matcher_for_a_word_with_none():
    words, truths, expected = words_whose_glosses_mislead(FEWEST_WORDS + 50)
    words[0] = words[0].with_uses(np.zeros(16, bool))
    offsets = tuned(words, expected)[0].offsets
    assert np.linalg.norm(offsets - truths[0]) < 0.4 * np.linalg.norm(truths[0])


def test_a_few_words_do_not_tune_the_matcher():
    words, _, expected = words_whose_glosses_mislead(FEWEST_WORDS - 1)
    assert not any(one.offsets.any() for one in tuned(words, expected))
