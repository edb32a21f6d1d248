import io
import json
import sqlite3

import openpyxl
import pytest

import ciyi
from ciyi.reading.deck import deck_bytes
from ciyi.records import Meaning, Word
from tests.documents import epub, members

TEXT = "银行。他还没还钱。她昨天去银行还钱了，一共 100 元。\n銀行还没开门。"


def counts(rows):
    return {(row.word, row.pinyin): row.count for row in rows}


def notes(deck):
    database = sqlite3.connect(":memory:")
    database.deserialize(members(deck)["collection.anki2"])
    return dict(database.execute("select guid, flds from notes"))


def test_there_is_a_row_for_each_word_and_sense(fast):
    rows = ciyi.vocabulary(fast, text=TEXT)
    assert counts(rows).items() >= {("还", "hái"): 2, ("还", "huán"): 2}.items()
    assert rows[0]._asdict().items() >= {"word": "银行", "count": 3, "line": 1}.items()
    assert rows[0].example == "她昨天去银行还钱了，一共 100 元。"
    assert rows[0].rank == fast.rank("银行")
    assert "100" not in {row.word for row in rows}


def test_a_split_word_counts_once(fast, monkeypatch):
    parts, meaning = ((0, 1), (4, 5)), Meaning("chīcù", "to be jealous")
    words = [Word(*at, "吃了他的醋"[at[0]], "吃醋", meaning=meaning, parts=parts) for at in parts]
    monkeypatch.setattr(fast, "tag_many", lambda texts, **_: iter([words]))
    (row,) = ciyi.vocabulary(fast, text="吃了他的醋")
    assert (row.written, row.count, row.example) == ("吃醋", 1, "吃了他的醋")


@pytest.mark.parametrize(
    "listed",
    [
        "銀行\r\n他\r\n",
        "银行、他 OK",
        "1. 银行 yínháng 钱\n2. 他 tā\n",
        "#separator:tab\n<b>银行</b>\tbank\n他[他]\the\n",
        "释义,词语\n钱,银行\n钱,他\n",
    ],
)
def test_known_words_are_left_out_however_they_are_listed(fast, tmp_path, listed):
    (path := tmp_path / "known.csv").write_text(listed, encoding="utf-8-sig")
    words = {row.word for row in ciyi.vocabulary(fast, text=TEXT, known=path)}
    assert words & {"银行", "他", "钱"} == {"钱"}


@pytest.mark.parametrize("ending", ["tsv", "csv", "xlsx", "jsonl"])
def test_an_earlier_list_marks_only_its_own_senses_as_known(fast, tmp_path, ending):
    ciyi.vocabulary(fast, output=(path := tmp_path / f"a.{ending}"), text="银行还没开门。")
    found = counts(ciyi.vocabulary(fast, text=TEXT, known=path)).keys()
    assert found & {("还", "hái"), ("还", "huán"), ("银行", "yínháng")} == {("还", "huán")}


def test_a_workbook_has_numbers_to_sort_by_and_no_formula(fast, tmp_path):
    ciyi.vocabulary(fast, output=tmp_path / "a.xlsx", text="=银行")
    header, row = openpyxl.load_workbook(io.BytesIO((tmp_path / "a.xlsx").read_bytes())).active
    cells = {name.value: cell for name, cell in zip(header, row, strict=True)}
    assert cells["count"].value == 1
    assert (cells["example"].value, cells["example"].data_type) == ("=银行", "s")
    assert "CC-CEDICT" in cells["credit"].value


def test_another_text_updates_a_senses_card(fast, tmp_path):
    decks = []
    for name, text in {"a.apkg": "银行还没开门。", "b.apkg": TEXT}.items():
        rows = ciyi.vocabulary(fast, output=tmp_path / name, text=text)
        decks.append(notes((tmp_path / name).read_bytes()))
        assert len(decks[-1]) == len(rows)
    assert decks[0].keys() < decks[1].keys()


def test_a_card_shows_the_users_text_as_text():
    (fields,) = notes(deck_bytes([{"word": "花", "example": "<img>花\x1f[sound:a]"}] * 2)).values()
    *_, example, credit = fields.split("\x1f")
    assert example == "&lt;img&gt;<b>花</b>&#92;x1f&#91;sound:a]"
    assert "CC-CEDICT" in credit


def test_results_from_a_folder_of_documents_say_where_they_are(run, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").write_text("他还钱", encoding="utf-8")
    (folder / "b.epub").write_bytes(epub("<p>Hi</p>", "<p>去银<b>行</b>还钱</p>"))
    given = ["-i", "in", "--encoder", "fast"]
    table = run("tag", *given, "--words", "还", "-f", "tsv").stdout.splitlines()
    assert [row.split("\t")[2] for row in table] == ["place", "", "chapter 2, paragraph 1"]
    rows = map(json.loads, run("vocabulary", *given, "-f", "jsonl").stdout.splitlines())
    assert {row["word"]: row["place"] for row in rows}["银行"] == "chapter 2, paragraph 1"
    piped = run("tag", *given[2:], "--input-format", "html", "-f", "jsonl", stdin="<p>还<br>钱")
    assert json.loads(piped.stdout.splitlines()[1])["place"] == {"chapter": 1, "paragraph": 2}
