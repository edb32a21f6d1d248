import csv
import gzip
import json

import conllu
import pytest

BIRD, FLOWER = "杜鹃在枝头啼叫。", "满山的杜鹃都开了。"
CONLLU = """# sent_id = a
1	杜鹃	杜鹃	NOUN	NN	_	2	nsubj	_	SpaceAfter=No|Translit=dùjuān
2	叫	叫	VERB	VV	_	0	root	_	SpaceAfter=No
3	了	了	AUX	AS	_	2	aux	_	_

"""


@pytest.fixture
def tag(run, small_folder):
    return lambda *arguments, **options: run("tag", "-m", small_folder, *arguments, **options)


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_folders_globs_and_gzip(tag, tmp_path):
    (tmp_path / "corpus/news").mkdir(parents=True)
    (tmp_path / "corpus/a.txt").write_text(BIRD, encoding="utf-8")
    (tmp_path / "corpus/.hidden").write_bytes(b"\xff")
    (tmp_path / "corpus/news/b.txt.gz").write_bytes(gzip.compress(f"\n{FLOWER}\n".encode()))
    found = records(tag("-i", "corpus", "-f", "jsonl"))
    assert [(r["file"][-5:], r["line"], [w["sense"] for w in r["words"]]) for r in found] == [
        ("a.txt", 1, ["bird"]),
        ("xt.gz", 1, []),
        ("xt.gz", 2, ["flower"]),
    ]
    assert records(tag("-i", "corpus/**/*.txt*", "-f", "jsonl")) == found


def test_a_line_of_thousands_of_words_is_one_record(tag):
    (found,) = records(tag("-f", "jsonl", stdin=BIRD * 2100))
    assert [word["start"] for word in found["words"]] == [*range(0, 2100 * len(BIRD), len(BIRD))]


def test_records_keep_their_other_fields(tag, tmp_path):
    record = {"id": 7, "words": {"a": [1.5, None]}, "body": BIRD}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    (found,) = records(tag("-i", "a.jsonl", "--field", "body"))
    assert found.pop("ciyi")[0]["sense"] == "bird"
    assert found == record


def test_a_csv_comes_back_with_one_more_column(tag, tmp_path):
    table = f'导出的评论\r\n编号;正文\r\n007;"第一行\n{FLOWER}"\r\n;\r\n'
    (tmp_path / "a.csv").write_bytes(table.encode("gbk"))
    tag("-i", "a.csv", "--field", "正文", "-o", "b.csv")
    with (tmp_path / "b.csv").open(encoding="utf-8-sig", newline="") as file:
        header, row = csv.reader(file)
    assert (header, row[:2]) == (["编号", "正文", "ciyi"], ["007", f"第一行\n{FLOWER}"])
    assert json.loads(row[2])[0]["start"] == 7


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", 'id\ttext\r\n1\t"他说""好""\n杜鹃在叫"\r\n'),
        ("a.csv", 'id,text\r1,"他说""好""\n杜鹃在叫"\r'),
        ("a.csv", 'id,text,,\n1,"他说""好""\n杜鹃在叫",,\n'),
        ("a.tsv", 'id;text\n  \n1;"他说""好""\n杜鹃在叫"\n'),
        ("a.json", json.dumps({"id": "1", "text": '他说"好"\n杜鹃在叫'})),
    ],
)
def test_records_as_programs_save_them(tag, tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    (found,) = records(tag("-i", name))
    assert found.pop("ciyi")[0]["start"] == 6
    assert found == {"id": "1", "text": '他说"好"\n杜鹃在叫'}


@pytest.mark.parametrize(
    ("form", "lines", "start"),
    [
        ("spaced", "满山 的 杜鹃 都 开 了 。\n满山 的 杜鹃花 开 了", 5),
        ("tagged", "满山/n 的/u 杜鹃/n 都/d 开/v 了/u 。/w\n满山_n 杜鹃花_n", 9),
    ],
)
def test_cut_text_keeps_its_tokens_and_its_offsets(tag, form, lines, start):
    cut, other = records(tag("-f", "jsonl", "--input-format", form, stdin=lines))
    (raw,) = records(tag(FLOWER, "-f", "jsonl"))[0]["words"]
    assert cut["words"] == [raw | {"start": start, "end": start + 2}]
    assert other["words"] == []


def test_raw_text_as_conllu(tag):
    first, second = conllu.parse(tag("-f", "conllu", stdin=f"{BIRD}\n\nOK {FLOWER}\n").stdout)
    assert "".join(token["form"] for token in first) == BIRD
    assert first[0]["misc"]["Sense"] == "bird"
    assert second.metadata == {"sent_id": "3", "text": f"OK {FLOWER}"}


def test_conllu_keeps_its_other_columns(tag, tmp_path):
    (tmp_path / "a.conllu").write_text(CONLLU, encoding="utf-8")
    (sentence,) = conllu.parse(tag("-i", "a.conllu").stdout)
    assert sentence[0]["misc"].pop("Sense") == "bird"
    assert 0.5 < float(sentence[0]["misc"].pop("SenseConfidence")) <= 1
    assert sentence.serialize() == CONLLU


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jsonl", b'{"text": "a"}\n{"text"\n', "a.jsonl, line 2: not a JSON object"),
        ("a.jsonl", b'{"body": "a"}\n', "--field: body"),
        ("a.jsonl", b'{"text": 5}\n', "must be a string"),
        ("a.jsonl", b'{"text": "a", "ciyi": 1}\n', "a field named ciyi"),
        ("a.conllu", b"1\tonly\n", "line 1: a CoNLL-U word needs 10"),
        ("a.conllu", CONLLU.replace("Translit", "Sense").encode(), "a Sense of its own"),
        ("a.txt.bz2", b"BZh9", "not a text file"),
        ("a.txt.gz", gzip.compress(b"text\n" * 99)[:-12], "cut off"),
    ],
)
def test_a_bad_line_is_named(tag, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    assert cause in tag("-i", name, status=1).stderr


def test_conllu_is_in_nfc_with_no_space_in_an_id(tag, tmp_path):
    (tmp_path / "my texts").mkdir()
    (tmp_path / "my texts/a.txt").write_text(f"Cafe\u0301旁，{FLOWER}……", encoding="utf-8")
    (sentence,) = conllu.parse(tag("-i", "my texts", "-f", "conllu").stdout)
    assert sentence.metadata["sent_id"].startswith("my%20texts")
    forms = [token["form"] for token in sentence]
    assert "".join(forms) == sentence.metadata["text"] == f"Caf\u00e9旁，{FLOWER}……"
    assert [token["form"] for token in sentence if "Sense" in token["misc"]] == ["杜鹃"]
