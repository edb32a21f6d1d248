"""One cut of the whole line, with a meaning and a reading for each word."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ciyi
from ciyi.text.characters import is_han


def at(model, marked):
    """The word at a sentence's first mark."""
    start, text = marked.index("【"), marked.replace("【", "").replace("】", "")
    return next(word for word in model.tag(text, all_words=True) if word.start <= start < word.end)


def test_a_word_outside_the_lexicon_has_the_dictionarys_meaning(fast):
    word = at(fast, "他从抽屉里拿出了【手电筒】。")
    assert (word.sense, word.source, word.pinyin) == (None, "dictionary", "shǒudiàntǒng")
    assert "flashlight" in word.en


def test_the_words_of_a_phrase_name_it(fast):
    verb, noun = (at(fast, text) for text in ("我给她【打】电话。", "我给她打【电话】。"))
    assert (verb.word, noun.word) == ("打", "电话")
    assert verb.within == noun.within
    assert verb.within[:4] == ("打电话", 3, 6, "dǎdiànhuà")


@pytest.mark.parametrize("number", ["三百二十五", "一九八四", "两万", "3.5亿"])
def test_a_number_is_one_word(fast, number):
    word = at(fast, f"他写下了【{number}】这个数。")
    assert (word.text, word.pos) == (number, "NUM")


@pytest.mark.parametrize("name", ["周大海", "白晓光", "约翰·史密斯"])
def test_no_piece_of_a_name_gets_a_sense(built_in, name):
    word = at(built_in, f"记者昨天采访了【{name}】先生。")
    assert (word.text, word.pos, word.sense) == (name, "PROPN", None)


def test_a_brand_survives_inside_a_firms_name(built_in):
    word = at(built_in, "【小米】科技有限责任公司发布了新款手机。")
    assert (word.text, word.pos) == ("小米", "PROPN")
    assert word.sense


def test_a_split_word_has_a_record_at_each_part(built_in):
    words = built_in.tag("昨晚我洗了个热水澡。", all_words=True, words="洗澡")
    assert [(w.text, w.word, w.is_later_part) for w in words] == [
        ("洗", "洗澡", False),
        ("澡", "洗澡", True),
    ]
    assert words[0].parts == words[1].parts == ((3, 4), (8, 9))
    assert built_in.pinyin("昨晚我洗了个热水澡。")[3::5] == ["xǐ", "zǎo"]


def test_parts_that_meet_by_chance_are_no_split_word(built_in):
    assert not any(word.parts for word in built_in.tag("他生在天气很冷的北方。", all_words=True))


@pytest.mark.parametrize(
    ("text", "word"), [("他用了很大的力量。", "力量"), ("她终于放下了手里的点心。", "点心")]
)
def test_a_split_word_takes_no_character_from_another_word(built_in, text, word):
    assert built_in.tag(text, words=word)


def test_a_split_word_can_be_taught_and_asked_for():
    rows = [
        {
            "word": "放水",
            "sense": "drain",
            "gloss": "让水流出",
            "splits": "放/水",
            "examples": "浴缸里【放】满了【水】",
        },
        {"word": "放水", "sense": "throw", "gloss": "比赛时故意让对手赢", "splits": "放/水"},
        {"text": "浴缸里【放】满了【水】", "sense": "drain"},
        {"text": "决赛里他给师弟【放】了一点【水】", "sense": "throw"},
    ]
    word = ciyi.train(rows, encoder="fast").disambiguate("这场比赛对手【放】了不少【水】")
    assert (word.word, word.sense, word.parts) == ("放水", "throw", ((6, 7), (10, 11)))


@pytest.mark.parametrize(
    ("marked", "senses"),
    [
        ("我不太喜歡這個【麵】。", {"noodles", "flour", "mealy", "feeble"}),
        ("他在那邊【幹】了三年。", {"do"}),
    ],
)
def test_the_script_settles_what_it_can(fast, marked, senses):
    assert at(fast, marked).sense in senses


def test_confidence_counts_the_chance_of_a_wrong_cut(fast):
    words = fast.tag("研究生命起源的人才能明白这个道理。")
    assert all(word.confidence <= word.ranking[0].probability for word in words)
    assert any(word.confidence < word.ranking[0].probability - 0.02 for word in words)


@pytest.mark.parametrize("text", ["苹果公司发布了新手机。", "小米科技有限责任公司发布了新手机。"])
def test_a_firms_name_casts_no_doubt_on_the_brand_in_it(fast, text):
    brand = fast.tag(text)[0]
    assert (brand.text, brand.pos) == (text[:2], "PROPN")
    assert brand.standing > 0.9


@given(st.text(st.sampled_from("他还长行了一不儿帮忙王㐀𠮷⻓a1 ，。\u200b"), max_size=25))
def test_the_views_agree_and_cover_the_line(fast, text):
    words = fast.tag(text, all_words=True)
    ambiguous = [word for word in words if len(word.ranking) > 1]
    assert fast.tag(text) == ambiguous
    assert fast.tag(text, words="还,长") == [
        word for word in ambiguous if word.word in ["还", "长"]
    ]
    covered = {place for word in words for place in range(word.start, word.end)}
    assert covered >= {place for place, character in enumerate(text) if character.isalnum()}
    has_reading = [bool(is_han(character)) or character == "⻓" for character in text]
    for sandhi in (False, True):
        assert [bool(one) for one in fast.pinyin(text, sandhi=sandhi)] == has_reading


def test_embed_puts_like_uses_near_each_other(fast):
    first, second, other = fast.embed(["【花】都开了", "她送我一束【花】", "他【花】了十块钱"])
    assert ((first - second) ** 2).sum() < ((first - other) ** 2).sum()
