import pytest
from hypothesis import given
from hypothesis import strategies as st

from ciyi import CiyiError
from ciyi.text.targets import locate

unbracketed = st.text(st.characters(exclude_characters="【】"), max_size=20)


@given(unbracketed, st.text("花钱𠮷a", min_size=1, max_size=4), unbracketed)
def test_a_mark_and_offsets_name_the_same_target(before, word, after):
    marked = f"{before}【{word}】{after}"
    target = locate(marked)
    assert target == locate(before + word + after, start=len(before), end=len(before + word))
    assert target.text[target.start : target.end] == word
    assert target.marked() == marked


def test_a_word_is_found_in_either_script():
    assert locate("這個蘋果很甜", "苹果") == ("這個蘋果很甜", 2, 4, ())


def test_the_word_picks_its_mark_among_other_brackets():
    assert locate("【通知】明天【交】表", "交") == ("【通知】明天交表", 6, 7, ())
    assert locate("【通知】明天交表", "交") == ("【通知】明天交表", 6, 7, ())


def test_brackets_are_plain_text_beside_offsets():
    assert locate("【通知】交表", start=4, end=5) == ("【通知】交表", 4, 5, ())


@pytest.mark.parametrize(
    ("text", "given", "cause"),
    [
        ("花钱买花", {"word": "花"}, "more than once"),
        ("哈哈哈", {"word": "哈哈"}, "more than once"),
        ("买菜", {"word": "花"}, "not in the text"),
        ("买【花", {}, "not closed"),
        ("【花】钱买【花】", {}, "2 places"),
        ("买【】花", {}, "empty"),
        ("去【买】花", {"word": "花"}, "no 【】 holds"),
        ("买花", {}, "no target"),
        ("买花", {"word": "花", "start": 0, "end": 1}, "hold “买”"),
        ("买花", {"start": 1, "end": 3}, "don't fit"),
        ("买花", {"start": 1}, "only one of"),
        ("【" + "花" * 101 + "】", {}, "limit of 100"),
    ],
)
def test_an_unclear_target_is_refused(text, given, cause):
    with pytest.raises(CiyiError, match=cause):
        locate(text, **given)


@pytest.mark.parametrize("word", ["", "泼冷水"])
def test_a_split_word_has_a_mark_on_each_part(word):
    target = locate("别【泼】大家的【冷水】", word)
    assert target == ("别泼大家的冷水", 1, 7, ((1, 2), (5, 7)))
    assert (target.word, target.marked()) == ("泼冷水", "别【泼】大家的【冷水】")
    assert locate(target.text, word, parts=[[1, 2], [5, 7]]) == target
