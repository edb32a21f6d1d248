import pytest
from hypothesis import given
from hypothesis import strategies as st

from ciyi.text.folding import fold, script_of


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
        ("他捧著書走了", "他捧着书走了"),
        ("盯著名單發呆", "盯着名单发呆"),
        ("配合著音樂", "配合着音乐"),
        ("靜靜地凝視著遠方", "静静地凝视着远方"),
        ("此書為司馬遷所著", "此书为司马迁所著"),
        ("钱锺书著，三联书店出版", "钱锺书著，三联书店出版"),
        ("吕叔湘著《汉语语法分析问题》", "吕叔湘著《汉语语法分析问题》"),
        ("这是乾卦，问萧乾", "这是乾卦，问萧乾"),
        ("⻢⻋⻔⼝", "马车门口"),
        ("一\r二", "一\n二"),
    ],
)
def test_folds(written, folded):
    assert fold(written) == folded


@pytest.mark.parametrize(
    ("text", "script"),
    [("这碗面", "simplified"), ("這碗麵", "traditional"), ("皇后", None), ("这麵", None)],
)
def test_the_script_is_told_only_by_characters_that_settle_it(text, script):
    assert script_of(text) == script


def test_a_configuration_in_the_current_folder_has_no_effect(run, tmp_path):
    (tmp_path / "t2s.json").write_text("{}")
    assert "fruit" in run("senses", "蘋果", "--encoder", "fast").stdout
