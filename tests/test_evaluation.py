import json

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


def test_each_sense_has_its_precision_and_recall():
    instances = labelled("花", "a", "a", "a", "b", "ab", "c")
    assert evaluate_answers(instances, ["a", "b", None, "b", "b", "d"]).senses == [
        ("花", "a", 3, 1, 1, 1, 1 / 3, 2 / 4),
        ("花", "b", 2, 3, 2, 2 / 3, 1, 4 / 5),
        ("花", "c", 1, 0, 0, None, 0, 0),
        ("花", "d", 0, 1, 0, 0, None, 0),
    ]


def test_a_threshold_keeps_what_tag_would(fast):
    texts = ["他花了十块钱。", "这朵花真香。", "我的眼睛花了。", "钱都花在花上。"]
    rows = [{"text": t.replace("花", "【花】", 1), "sense": "spend"} for t in texts]
    for threshold in ciyi.evaluate(fast, rows, as_tagged=True).thresholds("spend"):
        tagged = fast.tag_many(texts, words="花", min_confidence=threshold.confidence)
        starts = [[word.start for word in words if word.sense == "spend"] for words in tagged]
        kept = sum(text.index("花") in found for text, found in zip(texts, starts, strict=True))
        assert (threshold.kept, threshold.recall) == (kept, kept / 4)
        assert kept


def test_as_tagged_a_dropped_span_is_a_miss_unless_it_is_not_the_word(fast):
    rows = [
        {"text": "他\u200b【花】了十块钱。", "sense": "spend"},
        {"text": "我爱吃【花】生米。", "sense": "flower"},
        {"text": "地里种着棉【花】。", "sense": "-"},
    ]
    assert ciyi.evaluate(fast, rows, as_tagged=True).answers == ["spend", None, "-"]
    assert None not in ciyi.evaluate(fast, rows).answers


def test_the_command_prints_senses_and_thresholds(run, tmp_path, fast_folder):
    (tmp_path / "rows.csv").write_text("text,sense\n【杜鹃】在枝头啼叫,bird\n", encoding="utf-8")
    command = ("evaluate", "rows.csv", "--model", fast_folder, "--as-tagged", "--sense")
    assert "bird kept" in run(*command, "bird", "-f", "table").stdout
    record = json.loads(run(*command, "bird", "-f", "json").stdout)
    assert record["senses"][0]["f1"] == record["thresholds"][0]["recall"] == 1
    assert "No label" in run(*command, "brid", status=1).stderr
