import csv
import json

import openpyxl
import pytest

import ciyi

POSTS = "id,text,source\n007,他花了十块钱买花。,=shop\n008,你好,web\n009,这朵花真香。,web\n"


def tagged(tmp_path, name, text, output):
    (tmp_path / name).write_text(text, encoding="utf-8")
    ciyi.tag_corpus(
        tmp_path / name, tmp_path / output, words="花", per_mention=True, encoder="fast"
    )
    return tmp_path / output


def test_a_row_for_each_mention_keeps_the_inputs_columns(tmp_path, fast):
    output = tagged(tmp_path, "posts.csv", POSTS, "out.csv")
    rows = list(csv.DictReader(output.read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["id"], row["start"], row["sense"], row["source"]) for row in rows] == [
        ("007", "1", "spend", "'=shop"),
        ("007", "7", "flower", "'=shop"),
        ("009", "2", "flower", "web"),
    ]
    assert ciyi.evaluate(fast, output).micro == 1  # it is a table of instances


def test_a_workbooks_confidence_is_a_number(tmp_path):
    header, first, *_ = openpyxl.load_workbook(tagged(tmp_path, "a.csv", POSTS, "a.xlsx")).active
    row = {name.value: cell.value for name, cell in zip(header, first, strict=True)}
    assert row["id"] == "007"
    assert 0.5 < row["confidence"] <= 1


def test_a_line_of_raw_text_is_beside_its_mention(tmp_path):
    output = tagged(tmp_path, "a.txt", "你好\n这朵花真香。\n", "a.jsonl")
    record = json.loads(output.read_bytes())
    assert (record["line"], record["text"], record["mention"]) == (2, "这朵花真香。", "花")


def test_a_record_too_long_to_repeat_is_refused(tmp_path):
    record = json.dumps({"text": "这朵花真香。" * 50, "notes": "x" * 500_000})
    with pytest.raises(ciyi.CiyiError, match="past the limit"):
        tagged(tmp_path, "a.jsonl", record, "a.tsv")
