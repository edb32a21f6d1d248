import json

import openpyxl
import pytest

import ciyi

TEXT = "绿色的iPhone 15，在哪儿？\n\n😀你好\x1b"


@pytest.fixture
def printed(capsys):
    def printed(*inputs, **options):
        ciyi.pinyin_corpus(*inputs, encoder="fast", **options)
        return capsys.readouterr().out

    return printed


def test_the_command_gives_a_line_for_each_line(run):
    assert run("pinyin", "--encoder", "fast", stdin=TEXT).stdout.splitlines() == [
        "lǜ sè de iPhone 15， zài nǎr ？",
        "",
        "😀 nǐ hǎo \\x1b",
    ]


def test_jsonl_has_an_item_for_each_character(printed, fast):
    lines = printed(text=TEXT, format="jsonl", style="numbers").splitlines()
    for number, (line, text) in enumerate(zip(lines, TEXT.split("\n"), strict=True), 1):
        syllables = fast.pinyin(text, style="numbers")
        assert json.loads(line) == {"line": number, "text": text, "syllables": syllables}
    first = json.loads(lines[0])["syllables"]
    assert (first[0], first[2], first[3], first[-2]) == ("lv4", "de5", None, "r5")


def test_the_table_puts_each_syllable_above_its_character(printed):
    rows = printed(text="护照" * 20, format="table", style="zhuyin").splitlines()
    assert [row.split()[:2] for row in rows[:2]] == [["ㄏㄨˋ", "ㄓㄠˋ"], ["护", "照"]]
    assert "".join(rows[1::3]).replace(" ", "") == "护照" * 20
    assert len(rows) > 3


def test_sandhi_reaches_across_the_users_tokens(printed):
    cut = {"text": "很/d 好/a", "input_format": "tagged", "sandhi": True}
    assert printed(**cut) == "hén hǎo\n"
    syllables = json.loads(printed(format="jsonl", **cut))["syllables"]
    assert syllables == ["hén", None, None, None, "hǎo", None, None]


def test_records_keep_their_fields(printed, tmp_path):
    (source := tmp_path / "in.csv").write_text("id,text\n007,护照\n", encoding="utf-8")
    assert json.loads(printed(source)) == {"id": "007", "text": "护照", "ciyi": ["hù", "zhào"]}
    assert printed(source, format="tsv") == "id\ttext\tciyi\n007\t护照\thù zhào\n"


def test_a_table_has_a_row_for_each_line(printed, tmp_path):
    printed(None, tmp_path / "out.xlsx", text="护照")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert rows == [("line", "text", "pinyin"), ("1", "护照", "hù zhào")]
    (tmp_path / "empty.txt").touch()
    assert printed(tmp_path / "empty.txt", format="tsv") == "line\ttext\tpinyin\n"


def test_a_users_reading_wins(printed, tmp_path):
    (tmp_path / "mine.csv").write_text("word,pinyin\n垃圾,le4 se4\n", encoding="utf-8")
    assert printed(text="倒垃圾", lexicon=tmp_path / "mine.csv").split()[1:] == ["lè", "sè"]


def test_an_unknown_style_is_refused(printed):
    with pytest.raises(ciyi.CiyiError, match="marks, numbers, zhuyin"):
        printed(text="护照", style="ipa")
