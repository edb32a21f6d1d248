from hypothesis import given
from hypothesis import strategies as st

from ciyi.text.line import Line


def window_of(text, word):
    start = text.index(word)
    return Line(text).mention(((start, start + len(word)),)).surroundings


@given(st.text("我他a1 ，、。！」\n", min_size=1, max_size=400))
def test_each_character_is_read_in_one_short_window(text):
    line = Line(text)
    read = [at for window in line.windows for at in range(window.first, window.last)]
    assert read == list(range(len(line.folded)))
    assert all(w.start <= w.first < w.last <= w.end <= w.start + 80 for w in line.windows)


def test_a_sentence_is_read_without_its_neighbours():
    text = "傍晚天色渐渐暗了下来。他说：“院子里的花开了！”我在屋里什么也没听见。"
    assert window_of(text, "花") == "他说：“院子里的花开了！”"


def test_a_short_sentence_is_read_with_its_neighbours_in_the_line():
    before, after = "电话号码我已经发给你了。", "对方还在等着你的答复呢。"
    assert window_of(f"{before}打了吗？{after}", "打") == f"{before}打了吗？{after}"
    assert window_of(f"{before}\n打了吗？", "打") == "打了吗？"


def test_a_decimal_point_ends_no_sentence():
    assert window_of("他花了3.5元买花生.这个价钱真是不算太贵", "花") == "他花了3.5元买花生."


def test_a_long_sentence_is_cut_at_a_comma():
    first, second = "甲" * 30 + "，", "乙" * 15 + "花" + "乙" * 15 + "。"
    assert window_of(first + second, "花") == second


def test_unpunctuated_text_gives_every_word_context_on_both_sides():
    windows = Line("字" * 3000).windows
    assert all(min(w.first - w.start, w.end - w.last) >= 10 for w in windows[1:-1])
