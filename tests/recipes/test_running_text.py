from collections import Counter

import pytest

import ciyi
from benchmarks.running_text import groups, measures, outcomes
from recipes.labelling.store import Use
from recipes.sources import Sentence


def test_a_wrong_cut_is_a_wrong_tag_and_places_are_weighted():
    text = "她在花园里种了很多花。"
    sentence = Sentence("1", text, "news", "a/b", "1", True)
    model = ciyi.load(encoder="fast")
    (sense,) = [tag.sense for tag in model.tag(text) if tag.start == 9]
    right = Use(sentence, ((9, 10),), "花", sense, "1-300", 3)
    wrong_cut = right._replace(label="-", weight=1)
    missed = right._replace(ranges=((2, 3),), weight=9)
    found = outcomes(model, [right, wrong_cut, missed], {"花": Counter({"other": 9, sense: 2})})
    scores = measures(found)
    assert (scores["Tags right"], scores["Free uses tagged"], scores["First sense"]) == (75, 25, 0)
    assert scores["Calibration error"] == pytest.approx(abs(100 * found[0].tag.confidence - 75))
    assert list(groups(found)) == ["All", "Hard words", "News", "Ranks 1-300"]
    assert groups(found)["Hard words"] == found
