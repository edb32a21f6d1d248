import gzip
import html
import io
import re

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from ciyi import CiyiError, limits
from ciyi.formats.documents import open_document, read_document
from ciyi.formats.documents.prose import Note
from tests.documents import epub, members

SRT = (
    "1\r\n00:00:01,500 --> 00:00:02,000\r\n{\\an8}<i>银</i>行\r\nBank\r\n\r\n"
    "2\r\n00:00:02,000 --> 00:00:03,000\r\n\r\n"
    "7\r\n01:00:03,000 --> 01:00:04,000\r\n3 < 4\r\n\r\n花\r\n\r\n"
)
VTT = (
    "WEBVTT 标题\n\nNOTE 注释\n\n开场\n00:01.500 --> 00:02.000 align:start\n"
    "<v 小王><ruby>银<rt>yin</rt></ruby><00:01.700>行 &amp;\n\nNOTE 又一条\n\n"
    "结尾\n01:00:03.000 --> 01:00:04.000\n花"
)
ASS = r"""[Script Info]
Title: 标题

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,注释
Dialogue: 0,0:00:01.50,0:00:02.00,Default,小王,0,0,0,,{\b1}银{\b0}行,\NBank
Dialogue: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,{\p1}m 0 0 l 9 9{\p0}
Dialogue: 0,1:00:03.00,1:00:04.00,Default,,0,0,0,,花
"""


def read(name, content):
    return read_document(content.encode() if isinstance(content, str) else content, name)


def texts(name, content):
    return [paragraph.text for paragraph in read(name, content).paragraphs]


def annotated(name, content, word="银行", meaning="bank"):
    document = read(name, content)
    notes = [
        [Note(*m.span(), ["yín", "háng"], meaning) for m in re.finditer(word, paragraph.text)]
        for paragraph in document.paragraphs
    ]
    return document.annotated(notes, "the credit")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<title>题</title><style>花{}</style><script>'<p>花'</script>文<!-- 花 -->字", ["文字"]),
        ('<p title="花>">银<b>行</b><p>一<br>二<li>三<td>四', ["银行", "一", "二", "三", "四"]),
        ("<ruby>银<rp>(<rt>yín<rp>)</ruby><ruby>行<rt>háng</rt></ruby>", ["银行"]),
        ("<p>\n  银\n  行 a\nb &#33457;&lt; AT&T 1 < 2\n</p>", ["银行 a b 花< AT&T 1 < 2"]),
        ("<pre>一\n二</pre><pre><code>f(花)</code></pre><p hidden>花<p>三", ["一", "二", "三"]),
        ("<script src='a'/><svg><text>花</text></svg><p>一</p><p>　</p>", ["一"]),
        ("", []),
    ],
)
def test_only_a_pages_prose_is_read(source, expected):
    assert texts("a.html", source) == expected


def test_markdown_is_read_as_it_shows_and_headings_start_chapters():
    source = "---\ntitle: 题\n---\n序\n\n# 一\n\n银**行**[开\n门](/花)![图](a)\n\n"
    source += "```py\n花\n```\n|甲|\n|-|\n"
    paragraphs = read("a.MD", source).paragraphs
    assert [p.text for p in paragraphs] == ["序", "一", "银行开门", "甲"]
    assert paragraphs[2].place == {"chapter": 2, "title": "一", "paragraph": 2}


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-16", "utf-8-sig"])
def test_a_page_in_any_encoding_comes_back_as_utf_8_and_says_so(encoding):
    text = "他今天去了我家，看了看花，也吃了午餐，然后就回去了。"
    name = encoding.removesuffix("-sig")
    source = f'<html><head><meta charset="{name}"></head><p>{text}'.encode(encoding)
    assert texts("a.htm", source) == [text]
    assert re.findall(r'charset="(.*?)"', annotated("a.htm", source).decode()) == ["utf-8"]


@given(
    st.lists(
        st.sampled_from(
            "银|行|银行|&#38134;|&amp;|&notit|&|\n|\r\n| |<b>|</b>|<p>|<br/>|<!--x-->|< ".split("|")  # noqa: SIM905
        )
    )
)
def test_notes_change_nothing_else_in_a_page(pieces):
    source = f"<html><head><meta charset=utf-8></head>{''.join(pieces)}</html>"
    result = annotated("a.html", source, meaning='"><script>').decode()
    assert texts("a.html", result) == texts("a.html", source)
    pairs = re.findall(r'">([^<]*)<rt>(.*?)</rt>', result)
    count = sum(text.count("银行") for text in texts("a.html", source))
    assert "".join(html.unescape(base) for base, _ in pairs) == "银行" * count
    assert "".join(reading for _, reading in pairs) == "yínháng" * count
    added = r"<style.*?</style>|<ruby [^<>]*>|<rt>.*?</ruby>"
    assert re.sub(added, "", result, flags=re.DOTALL) == source


@pytest.mark.parametrize("block", ["```\n{}\n```", "~~~text\n{}\n~~~", "    {}", "\t{}"])
def test_chinese_prose_set_as_a_code_block_is_read(block):
    assert texts("a.md", block.format("银行关门了。")) == ["银行关门了。"]
    assert texts("a.md", block.format("close(bank)  # 关门")) == []


@pytest.mark.parametrize(
    ("name", "form", "line_end"),
    [
        ("a.md", "# 题\n```\n{}\n```\n完", "\n"),
        ("a.html", "<h1>题</h1><pre>{}</pre>完", "\r\n"),
        ("a.html", "<h1>题</h1><p>{}</p>完", "<br/>\n"),
    ],
)
def test_lines_broken_at_a_fixed_width_are_joined(name, form, line_end):
    lines = [
        "他转了半天才找到那家银",
        "行，进门就碰见一位老朋",
        "友，聊了很久。",
    ]
    source = form.format(line_end.join(lines * 2))
    assert texts(name, source) == ["题", "".join(lines), "".join(lines), "完"]
    assert annotated(name, source).decode().count("<rt>háng</rt>") == 2
    verse = ["河边的柳树又长出了新叶", "远处的山坡还盖着一层雪。"]
    assert texts(name, form.format(line_end.join(verse))) == ["题", *verse, "完"]


def test_existing_ruby_gets_no_second_reading():
    result = annotated("a.html", "<ruby>银<rt>old</rt></ruby>行").decode()
    assert re.findall("<rt>(.*?)</rt>", result) == ["old", "háng"]


def test_a_books_chapters_follow_its_spine_and_other_files_are_untouched():
    book = epub("<h1>上</h1><p>银行</p>", "<p></p>", "<p>花</p>", more={"book/a.png": b"\x89"})
    assert [tuple(p[:2]) for p in read("a.epub", book).paragraphs[1:]] == [
        ("银行", {"chapter": 1, "title": "上", "paragraph": 2}),
        ("花", {"chapter": 2, "paragraph": 1}),
    ]
    before, after = members(book), members(annotated("a.epub", book))
    assert list(before) == list(after)
    assert {name[5:7] for name in before if before[name] != after[name]} == {"章0", "章2"}


def test_no_entity_is_expanded_or_loaded(tmp_path):
    (secret := tmp_path / "other.txt").write_text("秘密", encoding="utf-8")
    doctype = f'<!DOCTYPE html [<!ENTITY a SYSTEM "{secret.as_uri()}"><!ENTITY b "很长">]>'
    assert texts("a.epub", epub("<p>花&a;&b;</p>", doctype=doctype)) == ["花&a;&b;"]


@pytest.mark.parametrize(("limit", "name"), [("DOCUMENT_BYTES", "big"), ("MARKUP_BYTES", "章0")])
def test_an_archive_that_unpacks_past_a_limit_is_refused(monkeypatch, limit, name):
    monkeypatch.setattr(limits, limit, 10**6)
    with pytest.raises(CiyiError, match="unpacked, is past the limit of 1 MB"):
        read("a.epub", epub("", more={f"book/{name}.xhtml": " " * 2 * 10**6}))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.epub", epub("花")[:300], "cut off"),
        ("a.docx", epub("花"), "no body"),
        ("a.epub", epub("花", more={"book/package.opf": "<a"}), "package.opf, line 1"),
        (
            "a.epub",
            epub("花", more={"META-INF/encryption.xml": '<CipherReference URI="book/章0.xhtml"/>'}),
            "DRM",
        ),
        ("a.srt", "只是文字", "no cues"),
        ("a.ass", "\nDialogue: 花", "line 2"),
        ("a.pdf", "%PDF", "PDF"),
        ("a.html", "<p>\n" + "<a " * 20_000 + "花", "line 2.*never ends"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(name, content, cause):
    with pytest.raises(CiyiError, match=f"{name}.*{cause}"):
        read(name, content)


def test_a_word_document_is_read_as_it_shows_and_gains_ruby():
    document = docx.Document()
    document.add_heading("上")
    paragraph = document.add_paragraph("去银")
    paragraph.add_run("行\t了").bold = True
    for change in ("del", "ins"):
        run = f"<w:r><w:t>{change}</w:t></w:r>"
        paragraph._p.append(parse_xml(f"<w:{change} {nsdecls('w')}>{run}</w:{change}>"))
    document.add_table(1, 1).cell(0, 0).text = "表"
    document.save(buffer := io.BytesIO())
    assert texts("a.docx", buffer.getvalue()) == ["上", "去银行 了ins", "表"]
    result = annotated("a.docx", buffer.getvalue())
    assert read("a.docx", result).paragraphs == read("a.docx", buffer.getvalue()).paragraphs
    opened = docx.Document(io.BytesIO(result))
    assert opened.element.xpath("//w:rt//w:t/text()") == ["yín", "háng"]
    assert opened.element.xpath("//w:rubyBase/w:r[w:rPr/w:b]/w:t/text()") == ["行"]
    assert "the credit" in opened.core_properties.comments


@pytest.mark.parametrize(
    ("name", "source", "spoken", "added"),
    [
        ("a.srt", SRT, ["银行 Bank", "3 < 4 花"], ["\r\nyínháng"]),
        ("a.vtt", VTT, ["银行 &", "花"], ["\nyínháng", "\n\nNOTE the credit"]),
        ("a.ass", ASS, ["银行, Bank", "花"], [r"\Nyínháng", "\n; the credit"]),
    ],
    ids=["srt", "vtt", "ass"],
)
def test_subtitles_are_read_by_cue_and_gain_only_a_line(name, source, spoken, added):
    paragraphs = read(name, source).paragraphs
    assert [p.text for p in paragraphs] == spoken
    assert paragraphs[0].place == {"cue": 1, "time": "00:00:01.500"}
    assert paragraphs[1].place["time"] == "01:00:03.000"
    result = annotated(name, source).decode()
    assert texts(name, result) == [f"{spoken[0]} yínháng", spoken[1]]
    for part in added:
        assert result.count(part) == 1
        result = result.replace(part, "")
    assert result == source


def test_ass_fields_are_those_that_the_file_lists():
    source = "[Events]\nFormat: Start, End, Text\nDialogue: 0:00:01.00,0:00:02.00,花,草"
    assert texts("a.ssa", source) == ["花,草"]


def test_a_document_may_be_gzip(tmp_path):
    (path := tmp_path / "a.html.gz").write_bytes(gzip.compress("<p>花".encode()))
    assert open_document(path).paragraphs[0].text == "花"


@pytest.mark.parametrize(
    ("syllables", "joined"),
    [(["xī", "ān"], "xī'ān"), (["xi1", "an1"], "xi1an1"), (["ㄒㄧ", "ㄢ"], "ㄒㄧ ㄢ")],
)
def test_a_words_syllables_are_joined_as_their_style_does(syllables, joined):
    assert Note(3, 5, syllables, "").reading(3, 5) == joined
