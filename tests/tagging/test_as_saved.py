"""What a reader can't see can't hide a word, and offsets still index the user's own text."""

import pickle
import unicodedata

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ciyi

PLAIN = "他很了解这里的情况，还买了不少东西。"


def answers(words):
    return [(word.word, word.sense, word.pinyin) for word in words]


@given(st.lists(st.sampled_from(["", *"\u200b\u00ad\ufe0f\u2060\ufeff\U000e0100"]), min_size=18))
def test_unseen_characters_change_nothing(fast, unseen):
    text = "".join(character + extra for character, extra in zip(PLAIN, unseen, strict=False))
    words = fast.tag(text, all_words=True)
    assert answers(words) == answers(fast.tag(PLAIN, all_words=True))
    assert all(text[word.start : word.end] == word.text for word in words)
    assert all(word.text[0] == word.word[0] for word in words)


@pytest.mark.parametrize(
    "text",
    [
        " ".join(PLAIN),
        "　".join(PLAIN),
        PLAIN.replace("西", "⻄").replace("里", "⾥"),
        "他/r 很/d 了解/v 这里/r 的/u 情况/n ，/w 还/d 买/v 了/u 不少/m 东西/n 。/w",
        "他_r 很_d 了解_v 这里_r 的_u 情况_n ，_w 还_d 买_v 了_u 不少_m 东西_n 。_w",
        "他 / 很 / 了解 / 这里 / 的 / 情况 / ， / 还 / 买 / 了 / 不少 / 东西 / 。",
    ],
)
def test_a_saved_form_has_the_plain_texts_senses(fast, text):
    words = fast.tag(text)
    assert answers(words) == answers(fast.tag(PLAIN))
    assert all(text[word.start : word.end] == word.text for word in words)


def test_a_space_between_phrases_still_parts_words(fast):
    assert "花生" not in [word.word for word in fast.tag("送鲜花 生日快乐", all_words=True)]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_latin_words_and_numbers_are_whole(fast, form):
    name = unicodedata.normalize(form, "Pérez-Müller")
    words = fast.tag(f"{name}说COVID-19让销量跌了12.5%，亏了1,200,000美元", all_words=True)
    assert {name, "COVID-19", "12.5%", "1,200,000"} <= {word.text for word in words}
    assert next(word.pos for word in words if word.text == "12.5%") == "NUM"


def test_a_token_keeps_the_users_own_ends(fast):
    (words,) = fast.tag_tokens([["\u200b东西\u200b", "很", "贵"]], words="东西")
    assert [(word.start, word.end, word.word) for word in words] == [(0, 4, "东西")]


def test_a_used_model_can_be_pickled(fast, small_model):
    for model in (
        fast,
        small_model,
        ciyi.load(encoder="fast", lexicon=[{"word": "行", "pinyin": "hang2"}]),
    ):
        words = model.tag("山上的杜鹃开了，这样也行。", all_words=True)
        assert (
            pickle.loads(pickle.dumps(model)).tag("山上的杜鹃开了，这样也行。", all_words=True)
            == words
        )


def test_a_frames_missing_text_is_empty(fast):
    frame = pandas.DataFrame({"id": [1, 2, 3], "text": ["我吃苹果", None, pandas.NA]})
    assert [len(words) for words in fast.tag_many(frame, words="苹果 小米")] == [1, 0, 0]
    assert fast.tag(float("nan")) == []
