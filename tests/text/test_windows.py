from hypothesis import given
from hypothesis import strategies as st

from ciyi.text.line import Line, Span


def window_of(text, word):
    start = text.index(word)
    return Span(Line(text), start, start + len(word)).context().window


@given(st.text("我他a1 ，、。！」\n", min_size=1, max_size=400), st.data())
def test_any_span_lies_whole_in_a_short_window(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, min(len(text), start + 6)))
    span = Span(Line(text), start, end)
    window, left, right = span.context()
    assert window[left:right] == span.key
    assert len(window) <= 80


def test_a_sentence_is_read_without_its_neighbours():
    assert window_of("天黑了。他说：“花开了！”我没听见。", "花") == "他说：「花开了！」"


def test_a_decimal_point_ends_no_sentence():
    assert window_of("他花了3.5元买花生.好", "花") == "他花了3.5元买花生."


def test_a_long_sentence_is_cut_at_a_comma():
    first, second = "甲" * 30 + "，", "乙" * 15 + "花" + "乙" * 15 + "。"
    assert window_of(first + second, "花") == second


def test_unpunctuated_text_gives_every_word_context_on_both_sides():
    line = Line("字" * 3000)
    for start in range(20, 2980):
        window, left, right = Span(line, start, start + 1).context()
        assert min(left, len(window) - right) >= 10
