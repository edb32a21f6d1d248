import pytest
from hypothesis import given
from hypothesis import strategies as st

from ciyi.text.folding import fold


@given(st.text(st.characters() | st.sampled_from("乾著麼髮İß…\0\ud800")))
def test_folding_keeps_the_length(text):
    assert len(fold(text)) == len(text)


@pytest.mark.parametrize(
    ("written", "folded"),
    [
        ("頭髮乾了", "头发干了"),
        ("乾隆", "乾隆"),
        ("ｉＰｈｏｎｅ１５ API", "iphone15 api"),
        ("“好”,行?", "「好」，行？"),
        ("前\0後", "前 后"),
        ("她笑著走了", "她笑着走了"),
        ("接著有人說", "接着有人说"),
        ("成效顯著", "成效显著"),
        ("还有著名的著作", "还有著名的著作"),
    ],
)
def test_folds(written, folded):
    assert fold(written) == folded
