import pytest

from ciyi import CiyiError
from ciyi.formats.answer_keys import key_text, read_key
from ciyi.formats.sources import read_dataset

XML = """<?xml version="1.0" encoding="GB2312" ?>
<!DOCTYPE corpus SYSTEM "lexical-sample.dtd">
<corpus lang="Chinese"><lexelt item="花">
<instance id="花.1"><answer instance="花.1" senseid="flower"/>
<context>
朱镕基花钱买了一束<head>花</head>送给他的老朋友。
</context></instance>
<instance id="花.2"><answer instance="花.2" senseid=""/>
<context><head>花</head>了三天时间，我们才把这些材料整理完。</context></instance>
</lexelt></corpus>"""


@pytest.fixture
def read(tmp_path):
    def read(xml=XML, key=None):
        (tmp_path / "a.xml").write_text(xml, encoding="gbk")
        (tmp_path / "a.key").write_text(key or "", encoding="utf-8")
        return read_dataset([tmp_path / "a.xml"], key and tmp_path / "a.key").instances

    return read


def test_the_head_is_the_target_in_a_file_that_misdeclares_its_encoding(read):
    first, second = read()
    assert (first.text[:3], first.start, first.word, first.senses) == (
        "朱镕基",
        9,
        "花",
        ("flower",),
    )
    assert (second.id, second.start, second.senses) == ("花.2", 0, ())


def test_a_key_matches_padded_ids_and_ranks_weighted_answers(read):
    instances = read(key="花 花.02 flower/0.2 spend/0.8 !! unsure\r\n花 花.01 flower\r\n")
    assert [one.senses for one in instances] == [("flower",), ("spend", "flower")]


@pytest.mark.parametrize(
    ("key", "cause"),
    [
        ("花 花.1 a\n花 花.2 a\n花 花.3 a\n", "ids that the instances lack"),
        ("花 花.1 a\n", "no answer for 1"),
        ("花 花.1 a\n花 花.01 b\n花 花.2 a\n", "answered twice"),
        ("花.1 a\n", "line 1"),
    ],
)
def test_a_key_of_another_file_is_refused(read, key, cause):
    with pytest.raises(CiyiError, match=cause):
        read(key=key)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE c [<!ENTITY e "x">]><c>&e;</c>', "entities"),
        (XML[:-20], "not well-formed"),
        ("<html/>", "no <instance>"),
        (XML.replace("<head>花</head>了", "花了"), "instance 花.2.*one <head>"),
    ],
)
def test_bad_xml_is_refused(read, xml, cause):
    with pytest.raises(CiyiError, match=cause):
        read(xml)


def test_the_semeval_files(public_data):
    folder = public_data / "data/semeval2007-task5"
    training = read_dataset([folder / "Chinese_train_pos.xml"]).instances
    assert (len(training), len({one.word for one in training})) == (2686, 40)
    with pytest.raises(CiyiError, match="belongs to this file"):
        read_dataset([folder / "Chinese_test_pos.xml"], folder / "Chinese_train_pos.key")


def test_a_key_names_instances_by_their_lexelt(read):
    instances = read(XML.replace('item="花"', 'item="花.v"'))
    assert key_text(instances, ["a", None]) == "花.v 花.1 a\n"


def test_a_written_key_reads_back_whatever_its_names_hold(tmp_path):
    names = ["cut flower", "24/7", "a!!b", "50%20", "run%2:38:00::", "花　朵"]
    rows = [{"id": f"no. {n // 2}", "text": f"【{'花打'[n % 2]}】"} for n in range(len(names))]
    instances = read_dataset([rows]).instances
    (tmp_path / "a.key").write_text(key_text(instances, names), encoding="utf-8")
    assert read_key(tmp_path / "a.key", instances) == [(name,) for name in names]
    with pytest.raises(CiyiError, match="share the id"):
        key_text(instances * 2, names * 2)


def test_a_key_for_semeval_has_the_ids_of_the_official_one(public_data):
    folder = public_data / "data/semeval2007-task5"
    instances = read_dataset([folder / "Chinese_train_pos.xml"]).instances
    ours = key_text(instances, ["a"] * len(instances))
    official = (folder / "Chinese_train_pos.key").read_text(encoding="gb18030")
    ours, official = ({tuple(x.split()[:2]) for x in k.splitlines() if x} for k in (ours, official))
    assert ours == official
