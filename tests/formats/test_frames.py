import pandas as pd
import pytest

import ciyi

TEXTS = ["他花了十块钱买花。", None, "这朵花真香。"]


def test_each_mention_has_its_rows_index_and_columns(fast):
    posts = pd.DataFrame({"text": TEXTS, "source": [*"abc"]}, index=[7, 7, 3])
    frame = ciyi.to_frame(fast.tag_many(posts, words="花"), posts)
    assert [*frame.index] == [7, 7, 3]
    assert [*frame.sense] == ["spend", "flower", "flower"]
    assert [*frame.source] == [*"aac"]
    assert set(frame.ciyi_source) == {"lexicon"}
    assert [row.text[row.start : row.end] for row in frame.itertuples()] == [*frame.mention]
    assert [*posts.columns] == ["text", "source"]


def test_predictions_and_one_texts_tags_are_frames_too(fast):
    marked = pd.Series(["他【花】了十块钱。", "这朵【花】真香。"], index=[*"xy"])
    frame = ciyi.to_frame(fast.predict(marked), marked)
    assert frame.sense.to_dict() == {"x": "spend", "y": "flower"}
    assert [*ciyi.to_frame(fast.tag(TEXTS[0], words="花")).start] == [1, 7]


def test_no_mention_gives_the_same_columns(fast):
    frame = ciyi.to_frame(fast.tag_many(["你好"], words="花"), ["你好"])
    assert frame[frame.confidence > 0.5].sense.empty


def test_results_of_other_rows_are_refused(fast):
    with pytest.raises(ciyi.CiyiError, match="results for 1 rows"):
        ciyi.to_frame(fast.tag_many(TEXTS[:1]), TEXTS)
    with pytest.raises(ciyi.CiyiError, match="results first"):
        ciyi.to_frame(pd.DataFrame({"text": TEXTS}))
