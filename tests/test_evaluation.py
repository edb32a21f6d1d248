import pytest

import ciyi
from ciyi.evaluation import compare, evaluate_answers
from ciyi.records import Instance


def labelled(word, *senses):
    return [Instance(word, 0, len(word), senses=tuple(sense)) for sense in senses]


def test_micro_counts_instances_and_macro_counts_words():
    instances = labelled("花", "a", "a", "b", "ab") + labelled("打", "c")
    result = evaluate_answers(instances, ["a", "b", "b", "b", None])
    assert (result.micro, result.macro, result.coverage) == (3 / 5, (3 / 4 + 0) / 2, 4 / 5)
    assert result.most_frequent_sense == (4 / 5, (3 / 4 + 1) / 2)
    assert result.confusions == [("花", "a", "b", 1), ("打", "c", None, 1)]
    assert result.micro_interval == pytest.approx((0.2307, 0.8824), abs=1e-4)


def test_mcnemars_test_counts_only_disagreements():
    instances = labelled("花", *"a" * 12)
    result = compare(instances, "aaaaaaaabbaa", "bbbbbbbbaaaa")
    assert result == (8, 2, pytest.approx(2 * (1 + 10 + 45) / 1024))


def test_a_word_that_the_model_lacks_is_wrong(small_model):
    rows = [
        {"text": "【杜鹃】在枝头啼叫", "sense": "bird"},
        {"text": "【喜鹊】在叫", "sense": "bird"},
    ]
    result = ciyi.evaluate(small_model, rows)
    assert (result.micro, result.coverage) == (0.5, 0.5)


@pytest.mark.parametrize(
    ("senses", "cause"),
    [(["1", "2"], "share nothing"), (["", ""], "--key")],
)
def test_labels_that_cannot_be_scored_are_refused(small_model, senses, cause):
    with pytest.raises(ciyi.CiyiError, match=cause):
        ciyi.evaluate(small_model, [{"text": "【杜鹃】在叫", "sense": sense} for sense in senses])


def test_rows_that_are_not_labelled_yet_are_left_out(small_model):
    rows = [{"text": "【杜鹃】在枝头啼叫", "sense": sense} for sense in ("", "bird")]
    result = ciyi.evaluate(small_model, rows)
    assert (result.instances, result.unlabelled, result.micro) == (1, 1, 1)


def test_a_label_may_be_its_senses_gloss(small_model):
    rows = [{"text": "【杜鹃】在枝头啼叫", "sense": s} for s in ("一种在春天啼叫的鸟", "bird")]
    assert ciyi.evaluate(small_model, rows).micro == 1
