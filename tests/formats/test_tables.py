import csv
import io
import json
import zipfile

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from ciyi import CiyiError, Sense, limits
from ciyi.formats.sources import read_dataset
from ciyi.formats.tables import read_tables
from ciyi.formats.writers import table_bytes

HEADER = ["word", "sense", "gloss", "examples"]
ROWS = [
    ["門檻", "01", "門框下部的橫木, 多用木頭做成", "小心別被【門檻】絆倒了。"],
    ["門檻", "NA", '進入某個範圍的"標準"或條件', "這一行的【門檻】很高。|報名沒有【門檻】。"],
]
SENSES = [Sense(w, s, g, examples=tuple(e.split("|"))) for w, s, g, e in ROWS]


def as_text(rows, delimiter=",", **options):
    buffer = io.StringIO(newline="")
    csv.writer(buffer, delimiter=delimiter, **options).writerows(rows)
    return buffer.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_dataset([path], **options)

    return read


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "big5", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_every_way_of_saving_gives_the_same_senses(read, encoding, delimiter):
    rows = [["我的詞表", "", "", ""], [], HEADER, ROWS[0], ["", "", "", ""], ROWS[1], []]
    assert read("a.csv", as_text(rows, delimiter).encode(encoding)).senses == SENSES


@pytest.mark.parametrize(
    "header", [[" Word", "SENSE ", "Gloss", "Examples"], ["詞", "义项", "释义", "例句"]]
)
def test_headers_in_any_case_or_in_chinese(read, header):
    assert read("a.txt", as_text([header, *ROWS], "\t", quoting=csv.QUOTE_ALL)).senses == SENSES


def test_jsonl_and_rows_in_memory(read):
    records = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    assert read("a.jsonl", "\r\n".join(map(json.dumps, records))).senses == SENSES
    assert read_dataset([records]).senses == SENSES


def test_a_workbook_gives_all_its_tables_and_whole_numbers(read):
    labels = [["句子", "义项"], ["他【还】钱", 1], ["【还】早", 2.0], ["【还】好", "no"]]
    dataset = read("a.xlsx", workbook(notes=[["hello"]], terms=[HEADER, *ROWS], labels=labels))
    assert dataset.senses == SENSES
    assert [one.senses for one in dataset.instances] == [("1",), ("2",), ("no",)]


def test_without_a_sense_column_the_gloss_names_the_sense(read):
    assert read("a.csv", "word,gloss\n花,用掉\n").senses == [Sense("花", "用掉", "用掉")]


def test_jsonl_may_list_acceptable_senses(read):
    (instance,) = read("a.jsonl", '{"text": "他【还】钱", "sense": ["a", 2], "id": 7}').instances
    assert (instance.id, instance.senses) == ("7", ("a", "2"))


def test_quotes_in_a_verbatim_tsv_belong_to_the_sentence(read):
    texts = ['"【还】早', '他说【还】早。"', '"【还】早"', '"好"，【还】早']
    dataset = read("a.tsv", "text\tsense\n" + "".join(f"{text}\tx\n" for text in texts))
    assert [one.text for one in dataset.instances] == [t.replace("【还】", "还") for t in texts]


def test_every_bad_row_is_in_one_report(read):
    with pytest.raises(CiyiError) as raised:
        read("a.csv", "text,word\n花钱买花,花\n买花,花\n\n买菜,花\n买【花,花\n")
    report = str(raised.value)
    assert [f"a.csv, row {n}:" in report for n in range(2, 7)] == [True, False, False, True, True]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no header"),
        ("a.csv", "花,用掉\n", "no header"),
        ("a.csv", "word,sense\n花,a\n", "needs word and gloss"),
        ("a.csv", "text,句子\n【花】,【花】\n", "both mean text"),
        ("a.csv", "text,sense\n好,他【花】钱,a\n", "row 2: more cells"),
        ("a.csv", 'text,sense\n"他【花】钱,a\n买【花】,b\n', "row 2: a cell that opens"),
        ("a.csv", "word,gloss,share\n花,用掉,many\n", "row 2: the share"),
        ("a.csv", "word,gloss\n花,用掉\n,植物\n", "row 3: the word is empty"),
        ("a.csv", "text,start,end\n买花,one,2\n", "row 2: start"),
        (
            "a.csv",
            ("text\n" + "他【花】了很多钱。\n" * 9).encode() + b"\xff\xff",
            "line 11.*--encoding",
        ),
        ("a.jsonl", '{"text": "【花】"}\n{"text":\n', "line 2: not a JSON object"),
        ("a.jsonl", "[1]\n", "row 1: not a record"),
        ("a.xlsx", "text\n", "not a readable xlsx"),
        ("a.xls", "", "Save it as xlsx"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(CiyiError, match=cause):
        read(name, content)


def test_a_huge_table_is_refused_unread(tmp_path):
    with (tmp_path / "a.csv").open("wb") as file:
        file.truncate(limits.TABLE_BYTES + 1)
    with pytest.raises(CiyiError, match="limit of 500 MB"):
        read_dataset([tmp_path / "a.csv"])


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w") as archive:
        archive.writestr("sheet.xml", "small")
        archive.getinfo("sheet.xml").file_size = limits.TABLE_BYTES + 1
    with pytest.raises(CiyiError, match="unpacked, is past the limit"):
        read_dataset([tmp_path / "a.xlsx"])


cells = st.text("花a1=+-@'\",; \t\n\r\x08_x0", max_size=8)


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
@given(rows=st.lists(st.tuples(cells, cells), min_size=1, max_size=4))
@example(rows=[("", ""), ('"花', "\n")])
@example(rows=[("", "\n"), ("", '"花'), ("", "\r")])
def test_a_written_table_reads_back_unchanged(tmp_path_factory, kind, rows):
    if kind == "tsv":  # a verbatim file's reader can't always tell a cell's tab from the row's
        rows = [[cell.replace("\t", "") for cell in row] for row in rows]
    table = [["text", "note", "id"], *([*row, "end"] for row in rows)]
    path = tmp_path_factory.getbasetemp() / f"round.{kind}"
    path.write_bytes(table_bytes(table, kind))
    (read_back,) = read_tables(path, "utf-8")
    assert [read_back.header, *(list(row.cells.values()) for row in read_back.rows)] == table


def test_spreadsheet_formats_hold_no_live_formula():
    rows = [["=1+1", "@SUM(A1)", "-2+3", "-", "-5"]]
    written = table_bytes(rows, "csv").decode()
    assert written == "\ufeff'=1+1,'@SUM(A1),'-2+3,-,-5\r\n"
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(rows, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in rows[0]]
    assert table_bytes(rows, "tsv").decode() == "\t".join(rows[0]) + "\n"


def test_examples_may_fill_numbered_columns(read):
    found = read("a.csv", "词,释义,例句1,例句2\n花,花朵,买花,\n花,用掉,花钱,花时间\n")
    assert [s.examples for s in found.senses] == [("买【花】",), ("【花】钱", "【花】时间")]


def test_label_and_content_count_only_without_better_names(read):
    (alone,) = read("a.csv", "内容,label\n买【花】,flower\n").instances
    (beside,) = read("b.csv", "内容,label,text,sense\n别的,good,买【花】,flower\n").instances
    assert (alone.text, alone.senses) == (beside.text, beside.senses) == ("买花", ("flower",))


def test_a_sheet_of_marked_sentences_is_never_skipped(read):
    content = workbook(a=[HEADER, *ROWS], b=[["甲", "乙"], ["买【花】", "a"], ["【花】钱", "b"]])
    with pytest.raises(CiyiError, match="sheet b: it has marked sentences"):
        read("a.xlsx", content)


def test_quoted_cells_survive_in_a_tsv_of_many_blocks(tmp_path):
    rows = [[str(n), "长" * 999 + '\n"完"'] for n in range(3500)]
    (tmp_path / "a.tsv").write_bytes(as_text([["id", "text"], *rows], "\t").encode())
    (table,) = read_tables(tmp_path / "a.tsv")
    assert [list(row.cells.values()) for row in table.rows] == rows
