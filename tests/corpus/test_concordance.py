import csv
import json
import math

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import ciyi
from ciyi.corpus.concordance.occurrences import occurrences
from ciyi.corpus.concordance.significance import rate_test, share_test
from ciyi.corpus.concordance.uses import in_context
from ciyi.text.line import Line

RECORDS = [
    {"genre": "<b>birds", "text": "<script>杜鹃在枝头啼叫。"},
    {"genre": "<b>birds", "text": "一只杜鹃飞走了。"},
    {"genre": "garden", "text": "满山的杜鹃都开了。"},
    {"genre": "garden", "text": "今天天气好。"},
]


@pytest.fixture
def concordance(run, fast_folder, tmp_path):
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    return lambda *more: run("concordance", "杜鵑", "-i", "a.jsonl", "-m", fast_folder, *more)


def test_counts_shares_and_rates_by_a_field(concordance):
    rows = [line.split() for line in concordance("--by", "genre").stdout.splitlines()]
    assert ["garden", "flower", "1", "100.0%", f"{1e6 / 15:,.1f}", "20.7%–100.0%"] in [
        row[:6] for row in rows
    ]
    assert ["garden", "bird", "0", "0.0%", "0.0", "0.0%–79.3%", "0"] in rows
    assert any(row[:1] == ["一只【杜鹃】飞走了。"] for row in rows)


def test_a_sample_is_seeded_and_can_be_labelled(concordance, small_model, tmp_path):
    sample = concordance("--sample", 3, "-f", "csv").stdout
    assert sample == concordance("--sample", 3, "-f", "csv").stdout
    rows = list(csv.DictReader(sample.removeprefix("\ufeff").splitlines()))
    labelled = [row | {"sense": "flower" if "满山" in row["text"] else "bird"} for row in rows]
    assert ciyi.evaluate(small_model, labelled).micro == 1
    assert len(ciyi.train(labelled).senses("杜鹃")) == 2


def test_every_occurrence_is_accounted_for(fast):
    text = "院子里的花开了。\n我爱吃花生，也爱喝花生牛奶。\n他花了十块钱买棉花。"
    found = ciyi.concordance(fast, "花", text=text)
    assert len(found.uses) + len(found.others) == text.count("花")
    assert found.holders("inside") == [("花生", 2), ("棉花", 1)]
    tagged = [word.sense for word in fast.tag(text, words=["花"])]
    assert [use.sense for use in found.uses] == tagged

    inner = [use for use in ciyi.concordance(fast, "花", text=text, inside=True).uses if use.inside]
    assert [use.inside for use in inner] == ["花生", "花生", "棉花"]
    assert {use.sense for use in inner} <= {sense.sense for sense in fast.senses("花")}


@given(
    st.lists(st.sampled_from([*"花生了，。 哈a\u200b😀\ud800", "棉花"]), max_size=20).map("".join)
)
def test_no_occurrence_is_lost_or_counted_twice(fast, text):
    found = ciyi.concordance(fast, "花", text=text)
    starts = sorted(one.start for one in found.uses + found.others)
    assert starts == [at for at, character in enumerate(text) if character == "花"]


def test_a_word_that_no_list_has(fast):
    found = ciyi.concordance(fast, "绝绝子", text="这家店的蛋糕，絕絕子！\n绝绝子，太好看了。")
    assert [(use.word, use.sense) for use in found.uses] == [
        ("絕絕子", "(no entry)"),
        ("绝绝子", "(no entry)"),
    ]


def test_names_chance_meetings_and_split_words(fast):
    def kinds(key, text, *words):
        return [(o.ranges, o.kind, o.inside) for o in occurrences(fast, key, Line(text), words)]

    name = ciyi.Word(0, 3, "花木兰", "花木兰")
    name = name._replace(meaning=name.meaning._replace(pos="PROPN"))
    assert kinds("花", "花木兰", name) == [(((0, 1),), "name", "花木兰")]
    cut = ciyi.Word(0, 2, "研究", "研究"), ciyi.Word(2, 4, "生命", "生命")
    assert kinds("研究生", "研究生命", *cut) == [(((0, 3),), "across", "研究/生命")]

    parts, ranking = ((0, 1), (2, 3)), (ciyi.Choice(ciyi.Sense("吃醋", "jealous"), 1.0),)
    verb, noun = (ciyi.Word(a, b, "吃了醋"[a:b], "吃醋", ranking, parts=parts) for a, b in parts)
    cut = verb, ciyi.Word(1, 2, "了", "了"), noun
    assert kinds("吃醋", "吃了醋", *cut) == [(parts, "word", "")]
    assert kinds("醋", "吃了醋", *cut) == [(((2, 3),), "inside", "吃醋")]


def test_a_cut_corpus_keeps_its_tokens_and_offsets(fast):
    text = "他/r 买/v 花生/n 和/c 花/n"
    found = ciyi.concordance(fast, "花", text=text, input_format="tagged")
    assert [(use.start, use.left) for use in found.uses] == [(text.rindex("花"), "他买花生和")]
    assert [(one.start, one.inside) for one in found.others] == [(text.index("花"), "花生")]


def test_an_odd_use_keeps_its_likeliest_sense(small_model):
    text = "一只杜鹃飞过山谷。\n台风杜鹃登陆福建，中心风力十二级。"
    found = ciyi.concordance(small_model, "杜鹃", text=text, sort="odd")
    assert [use.line for use in found.uses] == [2, 1]
    assert [use.odd for use in found.uses] == [
        use.distance > small_model.odd_distance for use in found.uses
    ]
    assert set(found.by_sense) <= {"bird", "flower"}


def test_log_dice_counts_the_whole_corpus_but_no_other_sentence(fast):
    text = "红色电梯。\n红色电梯。汽车\n汽车。电梯\n红色汽车\n红色"
    found = ciyi.concordance(fast, "电梯", text=text)
    assert found.collocates(found.uses[0].sense) == [("红色", 2, 4, 14 + math.log2(4 / 7))]


@pytest.mark.parametrize(("sort", "lines"), [("left", [2, 3, 1]), ("right", [3, 1, 2])])
def test_sorting_reads_outwards_from_the_word(fast, sort, lines):
    found = ciyi.concordance(fast, "电梯", text="1 3电梯2\n3 1电梯3\n2 2电梯1", sort=sort)
    assert [use.line for use in found.uses] == lines


def test_the_tests_agree_with_scipy():
    for counts in (np.array([[30, 12, 9], [20, 25, 11]]), np.array([[30, 12], [20, 25]])):
        expected = stats.chi2_contingency(counts, correction=False)
        assert share_test(counts)[:3] == pytest.approx((expected[0], expected[2], expected[1]))
    sparse = np.array([[5, 1], [1, 5]])
    assert share_test(sparse).p == pytest.approx(stats.fisher_exact(sparse)[1], abs=0.01)
    assert share_test(np.array([[5, 0], [3, 0]])) is None
    expected = stats.power_divergence([10, 20, 6, 4], [10] * 4, lambda_="log-likelihood")
    rate = rate_test(np.array([10, 20, 6, 4]), np.array([100] * 4))
    assert (rate.g_squared, rate.p) == pytest.approx(tuple(expected))


def test_the_workbook_has_numbers_as_numbers(fast, tmp_path):
    (tmp_path / "a.md").write_text("# 题\n\n=1+1，院子里的花开了，还有花生。", encoding="utf-8")
    ciyi.concordance(fast, "花", tmp_path / "a.md", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    use = {name.value: cell for name, cell in book["uses"].columns}
    assert (use["left"].data_type, use["confidence"].data_type) == ("s", "n")
    assert "paragraph" in use["place"].value
    assert [*book["summary"].values][1][2:4] == (1, 1)
    assert [*book["not counted"].values][1] == ("inside", "花生", 1)


@pytest.mark.parametrize("ending", ["txt", "html", "xlsx", "csv"])
def test_a_word_that_never_occurs(fast, tmp_path, ending):
    found = ciyi.concordance(fast, "花", output=tmp_path / f"out.{ending}", text="天气好。")
    assert (found.uses, found.totals(), found.share_test()) == ([], [], None)


def test_a_use_keeps_its_whole_sentence():
    sentence = "很" * 150 + "花" + "多" * 150 + "。"
    line = "前。" * 300 + sentence + "后。" * 300
    assert in_context(line, ((750, 751),)) == (sentence, ((150, 151),))
