import csv
import json

import pytest

import ciyi

RECORDS = [
    {"genre": "<b>birds", "text": "<script>杜鹃在枝头啼叫。"},
    {"genre": "<b>birds", "text": "一只杜鹃飞走了。"},
    {"genre": "garden", "text": "满山的杜鹃都开了。"},
    {"genre": "garden", "text": "今天天气好。"},
]


@pytest.fixture
def concordance(run, small_folder, tmp_path):
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    return lambda *more: run("concordance", "杜鵑", "-i", "a.jsonl", "-m", small_folder, *more)


def test_counts_shares_and_rates_by_a_field(concordance):
    rows = [line.split() for line in concordance("--by", "genre").stdout.splitlines()]
    assert ["garden", "flower", "1", "100.0%", f"{1e6 / 15:,.1f}"] in rows
    assert ["garden", "bird", "0", "0.0%", "0.0"] in rows
    assert any(row[:1] == ["一只【杜鹃】飞走了。"] for row in rows)


def test_a_use_of_a_missing_sense_is_listed_apart(run, built_in, tmp_path):
    verb = built_in.disambiguate("我【花】了十块钱。").sense
    rows = [
        row
        for row in run("senses", "花", "-f", "tsv").stdout.splitlines()
        if f"\t{verb}\t" not in row
    ]
    (tmp_path / "mine.tsv").write_text("\n".join(rows), encoding="utf-8")
    text = "这项工程花了三年时间。\n院子里的花开了。\n"
    table = run("concordance", "花", "--lexicon", "mine.tsv", "-f", "tsv", stdin=text).stdout
    uses = list(csv.DictReader(table.splitlines(), delimiter="\t"))
    assert [(use["line"], use["sense"] == "(no sense fits)") for use in uses] == [
        ("2", False),
        ("1", True),
    ]


def test_the_page_is_self_contained_and_escaped(concordance, tmp_path):
    concordance("--by", "genre", "-o", "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page
    assert "<svg" in page
    assert not any(markup in page for markup in ("<script", "<b>", "src=", "href="))


def test_a_sample_is_seeded_and_can_be_labelled(concordance, small_model, tmp_path):
    sample = concordance("--sample", 3, "-f", "csv").stdout
    assert sample == concordance("--sample", 3, "-f", "csv").stdout
    rows = list(csv.DictReader(sample.removeprefix("\ufeff").splitlines()))
    labelled = [row | {"sense": "flower" if "满山" in row["text"] else "bird"} for row in rows]
    assert ciyi.evaluate(small_model, labelled).micro == 1
    assert len(ciyi.train(labelled).senses("杜鹃")) == 2
