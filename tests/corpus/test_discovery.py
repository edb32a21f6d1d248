import csv
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ciyi
from ciyi.corpus.discovery.clustering import unit
from ciyi.corpus.discovery.grouping import Known, group

BIRDS = [
    "林子里传来杜鹃的叫声。",
    "一只杜鹃飞过山谷。",
    "杜鹃把蛋下在别的鸟窝里。",
    "=1|【快讯】两只杜鹃在枝头啼叫。",
    "杜鹃捕食毛虫，是一种益鸟。",
    "那只杜鹃拍着翅膀飞走了。",
]
FLOWERS = [
    "山坡上的杜鹃开得正红。",
    "她在阳台养了一盆杜鹃。",
    "花园里种满了粉色的杜鵑。",
    "满山的杜鹃都盛开了。",
    "这株杜鹃该浇水施肥了。",
]
TEXT = "\n".join(BIRDS + FLOWERS)


def blobs(*sizes):
    random = np.random.default_rng(0)
    centres = random.normal(size=(len(sizes), 64)) / 4
    labels = np.repeat(range(len(sizes)), sizes)
    vectors = centres[labels] + random.normal(size=(len(labels), 64)) / 8
    return vectors.astype(np.float32), labels, centres


@pytest.mark.parametrize("sizes", [(60,), (40, 20), (50, 30, 20, 10), (3000, 1500, 500)])
def test_it_chooses_the_number_of_groups(sizes):
    vectors, labels, _ = blobs(*sizes)
    assert group(vectors, None).labels.tolist() == labels.tolist()


def test_a_repeated_sentence_is_no_sense():
    vectors, *_ = blobs(40)
    assert not group(np.concatenate([vectors, vectors[[0] * 30]]), None).labels.any()


@given(st.lists(st.integers(0, 11), min_size=1, max_size=20), st.integers(1, 6))
def test_it_makes_as_many_groups_as_it_is_told(rows, count):
    labels = group(blobs(6, 6)[0][rows], None, count).labels
    assert (
        len(set(labels)) == len(set(labels[np.unique(rows, True)[1]])) == min(count, len({*rows}))
    )


def test_a_rare_new_sense_gets_a_group_that_matches_none():
    vectors, labels, centres = blobs(12_000, 8000, 20)
    senses = [ciyi.Sense("词", "first"), ciyi.Sense("词", "second")]
    known = Known(senses, 3 * vectors @ centres[:2].T, unit(centres[:2]), np.ones(2, bool))
    found = group(vectors, known)
    assert found.matches == [*senses, None]
    assert found.labels.tolist() == labels.tolist()


def test_groups_match_the_senses_of_an_entry(fast):
    flowers = ["院子里的花开了。", "她摘了一朵花。", "这些花真香。", "他给花浇水。"]
    spending = ["我花了十块钱。", "修路花了三年时间。", "别乱花我的钱。", "他花两小时做饭。"]
    found = ciyi.discover(fast, "花", text="\n".join(flowers + spending))
    flower, spend = (fast.disambiguate(own[0], "花").sense for own in (flowers, spending))
    assert [use.sense for use in found.uses] == [flower] * 4 + [spend] * 4
    assert [one.match.sense for one in found.groups] == [flower, spend]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_the_sheet_is_a_lexicon_as_it_is(fast, fast_folder, tmp_path, ending):
    model, sheet = ciyi.load(fast_folder), tmp_path / f"groups.{ending}"
    text = TEXT.replace("杜鹃", "咕咕").replace("杜鵑", "咕咕")
    found = ciyi.discover(model, "咕咕", output=sheet, text=text, groups=2)
    assert [one.match for one in found.groups] == [None, None]
    for taught in (ciyi.train(sheet, encoder="fast"), ciyi.load(lexicon=sheet, encoder="fast")):
        for one in found.groups:
            assert taught.tag(one.uses[0].text, words=["咕咕"])[0].sense == one.name


def test_the_sheet_keeps_the_senses_that_no_group_has(fast, tmp_path):
    ciyi.discover(fast, "花", output=tmp_path / "groups.csv", text="院子里的花开了。")
    taught = ciyi.load(lexicon=tmp_path / "groups.csv", encoder="fast")
    assert {s.sense for s in taught.senses("花")} >= {s.sense for s in fast.senses("花")}


def test_instances_of_many_words_come_back_in_order(run, tmp_path):
    rows = [(f"a{n}", "杜鹃", text) for n, text in enumerate(FLOWERS + BIRDS[:3])]
    rows.insert(2, ("b", "电梯", "电梯坏了。"))
    rows.insert(4, ("c", "吃醋", "她【吃】了我的【醋】。"))
    with (tmp_path / "uses.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "word", "text"), *rows])
    done = run("discover", "--instances", "uses.csv", "--encoder", "fast", "-f", "jsonl")
    records = [*map(json.loads, done.stdout.splitlines())]
    assert [record["id"] for record in records] == [row[0] for row in rows]
    assert records[4]["parts"] == [[1, 2], [5, 6]]
    assert len(ciyi.train(records, encoder="fast").entries) == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "Give a word"),
        ({"word": "，", "text": "好，"}, "no letter"),
        ({"word": "花", "text": "好"}, "no use of 花"),
        ({"word": "花", "text": "我爱吃花生。"}, "--inside"),
        ({"word": "花", "text": "花", "groups": 0}, "from 1 to"),
        ({"text": "花", "instances": []}, "Give one"),
    ],
)
def test_what_it_refuses(fast, arguments, message):
    with pytest.raises(ciyi.CiyiError, match=message):
        ciyi.discover(fast, **arguments)
