import io

import pytest

from ciyi import CiyiError, limits
from ciyi.formats.decoding import file_lines, read_text, stream_lines


def lines_of(data, encoding="utf-8"):
    return [line for batch in stream_lines(io.BytesIO(data), encoding, "input") for line in batch]


def test_lines_end_at_line_feeds_and_carriage_returns_only():
    text = "\ufeff甲\r\n\n乙\u2028丙\x0c\r丁\n末"
    assert lines_of(text.encode()) == ["甲", "", "乙\u2028丙\x0c", "丁", "末"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "big5", "utf-16"])
def test_a_long_file_in_any_encoding(tmp_path, encoding):
    lines = [f"第{number}行，這是一個普通的句子。" for number in range(20_000)]
    (tmp_path / "a.txt").write_text("\r\n".join(lines), encoding=encoding, newline="")
    assert [line for batch in file_lines(tmp_path / "a.txt") for line in batch] == lines


def test_the_longest_line_is_taken_and_a_longer_one_refused():
    longest = b"a" * limits.LINE_CHARACTERS
    assert len(lines_of(longest + b"\r\n")) == 1
    with pytest.raises(CiyiError, match="line 2: past the limit"):
        lines_of(b"\n" + longest + b"a")


def test_bad_bytes_and_unknown_encodings_are_named():
    with pytest.raises(CiyiError, match=r"line 2: .*--encoding"):
        lines_of(b"ok\n" + "你好".encode("gbk"))
    with pytest.raises(CiyiError, match="No encoding is named"):
        lines_of(b"ok", "hex")


@pytest.mark.parametrize(
    ("encoding", "last"),
    [
        ("cp950", "約翰‧史密斯付了９€～￥８０"),
        ("gb18030", "𠮷野家收了9€"),
        ("utf-8", "Mãạ 收了9€"),
        ("utf-16-le", "收了9€"),
        ("utf-16-be", "收了9€"),
    ],
)
@pytest.mark.parametrize("count", [1, 2000])
def test_every_character_that_windows_saves_comes_back(tmp_path, encoding, last, count):
    text = "今天的會議改到下午三點，請大家準時參加。\r\n" * count + last
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16-le", "utf-8"])
def test_a_byte_order_mark_is_not_text(encoding):
    assert lines_of("\ufeff开会\n".encode(encoding), encoding) == ["开会"]


def test_a_line_end_that_falls_between_two_blocks_is_one_end():
    assert lines_of(b"a" * 65_535 + b"\r\nb\rc\r") == ["a" * 65_535, "b", "c"]


def test_what_no_one_codec_reads_is_refused_with_its_place(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"plain\n" * 50_000 + "开会".encode("gbk"))
    with pytest.raises(CiyiError, match=r"line 50001: .*--encoding"):
        read_text(tmp_path / "a.txt")


def test_gbk_has_the_euro_that_windows_writes():
    price = "收了9".encode("gbk") + b"\x80"
    assert lines_of(price + "，个\n個".encode("gbk") + price, "gbk") == ["收了9€，个", "個收了9€"]
    with pytest.raises(CiyiError, match="line 2"):
        lines_of(price + b"\n\xff\xff", "gbk")
