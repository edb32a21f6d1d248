import io
import json
import textwrap

import pytest

from ciyi import CiyiError
from ciyi.cli.corpus_options import refuse_path
from ciyi.corpus.folders import corpus_files
from ciyi.corpus.reading import Reader, text_items
from ciyi.formats.values import cell_text
from ciyi.formats.writers import json_bytes
from ciyi.text.search import split_words

PROSE = [
    "清晨的码头已经热闹起来，渔民们把刚刚捕获的海鲜搬上卡车，准备运往城里的市场。"
    "一位老人坐在台阶上修补渔网，偶尔抬头看看远处的天空。",
    "下午忽然起了大风，所有船只只好提前返回港口，等待天气好转。",
]


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return [
            item for chunk in Reader(**options).file_chunks([tmp_path / name]) for item in chunk
        ]

    return read


@pytest.mark.parametrize(
    "line", ["养花 浇花 赏花", "白菜2元/kg 土豆3元/kg", "他/r 养/v 花/n", "1\t他养花" + "\t0" * 8]
)
def test_text_is_raw_whatever_it_or_the_lines_before_it_look_like(read, line):
    text = f"{line}\n" * 60 + "他在院子里养花。\n"
    for items in (read("a.txt", text), text_items(text)):
        assert [(item.text, item.tokens) for item in items] == [
            (given, None) for given in text.splitlines()
        ]


def test_conllu_is_known_under_another_ending(read):
    (item,) = read("a.txt", "# sent_id = 1\n1\t花\t花\tNOUN\t_\t_\t0\troot\t_\t_\n\n")
    assert (item.text, item.tokens) == ("花", [(0, 1)])


@pytest.mark.parametrize(("on_range", "text"), [("SpaceAfter=No", "他们花"), ("_", "他们 花")])
def test_a_multiword_token_has_its_space_on_its_range_line(read, on_range, text):
    rows = [("1-2", "他们", on_range), ("1", "他", "_"), ("2", "们", "_"), ("3", "花", "_")]
    lines = ["\t".join([number, form, *"_" * 7, misc]) for number, form, misc in rows]
    assert read("a.conllu", "\n".join(lines))[0].text == text


def test_a_data_row_is_never_the_header(read):
    table = "sender,kind,body\n小林,图片,\n小林,文本,花开了\n小周,文本,真好看\n"
    with pytest.raises(CiyiError, match="--field: sender, kind, body"):
        read("a.csv", table)
    assert [item.text for item in read("a.csv", table, field="body")] == ["", "花开了", "真好看"]


def test_text_is_preferred_to_its_other_names_and_two_of_those_are_ambiguous(read):
    assert read("a.csv", "句子,Text\n第1句,花开了\n")[0].text == "花开了"
    assert read("a.jsonl", '{"sentence": 1, "text": "花开了"}')[0].text == "花开了"
    with pytest.raises(CiyiError, match="--field: 句子, 文本"):
        read("a.csv", "句子,文本\n第1句,花开了\n")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("kind", ["csv", "tsv"])
def test_a_line_break_in_a_cell_stays_as_it_was(read, kind, end):
    table = f'id,text{end}1,"春天{end}花开了"{end}'.replace(",", "," if kind == "csv" else "\t")
    piped = Reader(kind).piped_chunks("a pipe", io.BytesIO(table.encode()))
    for (item,) in (read(f"a.{kind}", table), next(piped)):
        assert item.fields == {"id": "1", "text": f"春天{end}花开了"}


def test_numbers_come_back_as_they_were_written(read):
    line = '{"text": "花", "a": [2.50, -1E999, {"b": 0.1000000000000000055}], "c": 3.0, "d": true}'
    (item,) = read("a.jsonl", line)
    assert json_bytes(item.fields).decode() == line + "\n"
    assert [*map(cell_text, item.fields.values())][2:] == ["3.0", "true"]


@pytest.mark.parametrize("width", [12, 20, 31])
def test_wrapped_prose_stops_the_run_until_an_option_says_how_to_read_it(read, width):
    wrapped = "\n".join(line for text in PROSE for line in textwrap.wrap("　　" + text, width))
    with pytest.raises(CiyiError, match=r"line \d ends inside .*--input-format wrapped"):
        read("a.txt", wrapped)
    assert [item.text.strip() for item in read("a.txt", wrapped, input_format="wrapped")] == PROSE
    assert len(read("a.txt", wrapped, input_format="raw")) == len(wrapped.splitlines())


def test_unwrapping_keeps_headings_apart_and_spaces_between_latin_words(read):
    text = "第一章\n他在很多年以前就搬到了New\nYork，再也没有回过老家一\n次。\n\n完"
    assert [(item.line, item.text) for item in read("a.txt", text, input_format="wrapped")] == [
        (1, "第一章"),
        (2, "他在很多年以前就搬到了New York，再也没有回过老家一次。"),
        (5, ""),
        (6, "完"),
    ]


def test_even_lines_that_are_whole_texts_are_not_taken_for_wrapped(read):
    assert len(read("a.txt", "人不多，环境也好。下次带上家\n" * 30)) == 30


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.mobi", b"BOOKMOBI", "Kindle"),
        ("a.doc", b"\xd0\xcf", "Word"),
        ("a.rtf", r"{\rtf1 \u33457?}", "RTF"),
        ("a.PDF", b"%PDF-1.4", "PDF"),
        ("cover", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "image/png"),
    ],
)
def test_a_file_that_is_not_text_is_refused_by_its_kind(read, name, content, kind):
    with pytest.raises(CiyiError, match=f"{kind}.*not a text file"):
        read(name, content)


@pytest.mark.parametrize("pattern", ["", "/*", "/**", "/**/*", "/**/*.txt"])
def test_litter_and_links_that_loop_are_skipped(tmp_path, pattern):
    folder = tmp_path / "corpus"
    (folder / "inner").mkdir(parents=True)
    for name in ("a.txt", "inner/b.txt", "Thumbs.db", "inner/desktop.ini", "~$a.txt"):
        (folder / name).write_text("花", encoding="utf-8")
    for name, target in {"x": ".", "y": ".", "z.txt": "z.txt", "inner/up": ".."}.items():
        (folder / name).symlink_to(target)
    assert corpus_files([f"{folder}{pattern}"]) == [folder / "a.txt", folder / "inner/b.txt"]


def test_a_link_to_another_folder_is_followed(tmp_path):
    for name in ("corpus", "elsewhere"):
        (tmp_path / name).mkdir()
    (tmp_path / "elsewhere/a.txt").write_text(json.dumps("花"))
    (tmp_path / "corpus/link").symlink_to(tmp_path / "elsewhere")
    assert corpus_files([f"{tmp_path}/corpus/**/*.txt"]) == [tmp_path / "corpus/link/a.txt"]


def test_a_path_in_the_texts_place_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "书").mkdir()
    for path in ("书", "news/", "缺失.txt", "news/*.txt", "news/**", "news\\a.jsonl.gz"):
        with pytest.raises(CiyiError, match="-i "):
            refuse_path(path)
    for text in ("请看附件，花名册.txt", "官网是www.example.com/", "3*4等于12", "花" * 9999):
        refuse_path(text)


def test_a_list_of_words_is_split_in_linear_time():
    assert split_words(f"花 ,{' ' * 2_000_000}打{' ' * 2_000_000}") == ["花", "打"]


def test_a_document_with_a_paragraph_for_each_wrapped_line_is_joined(tmp_path):
    lines = ["他转了半天才找到那家银", "行，进门就碰见一位老朋", "友，聊了很久。"]
    (tmp_path / "a.html").write_text("<p>".join(lines * 2), encoding="utf-8")
    (items,) = Reader().file_chunks([tmp_path / "a.html"])
    found = [(item.place["paragraph"], item.text) for item in items]
    assert found == [(1, "".join(lines)), (4, "".join(lines))]


def test_a_document_with_no_prose_is_named(tmp_path, caplog):
    (tmp_path / "a.html").write_text("<script>show('花')</script>", encoding="utf-8")
    assert not list(Reader().file_chunks([tmp_path / "a.html"]))
    assert "a.html has no prose" in caplog.text
