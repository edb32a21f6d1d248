import io

import pytest

from ciyi import CiyiError, limits
from ciyi.formats.decoding import file_lines, stream_lines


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
