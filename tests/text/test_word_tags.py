import pytest

from ciyi.text.word_tags import markup_ranges, tagged_tokens

WORDS = ["老王", "扛", "行李", "。"]
TAGGED = [
    "老王/nr 扛/v 行李/n 。/w",
    "老王_nh 扛_v 行李_n 。_wp",
    "老王#NR 扛#VV 行李#NN 。#PU",
    "老王/PROPN\t扛/VERB\t行李/NOUN\t。/PUNCT",
    "老王(Nb)　扛(VC)　行李(Na)　。(PERIODCATEGORY)",
    "老王/nr/A 扛/v/F 行李/n/B 。/w/-1",
    " [老王/nr  扛/v]nt  行李/n  。/w ",
    "老王 / 扛 / 行李 / 。",
    "老王/ 扛/ 行李/ 。",
]


def plain(text):
    hidden = {place for start, end in markup_ranges(text) for place in range(start, end)}
    return "".join(character for place, character in enumerate(text) if place not in hidden)


@pytest.mark.parametrize("text", TAGGED)
def test_a_taggers_output_gives_its_words_and_its_plain_text(text):
    assert [text[start:end] for start, end in tagged_tokens(text)] == WORDS
    assert plain(text) == "".join(WORDS)


@pytest.mark.parametrize(
    "text",
    [
        "白菜2元/kg 土豆3元/kg",
        "网线2元/m 电线3元/m",
        "时速 120公里/h",
        "A/B 测试和 I/O 优化",
        "猫/cat 狗/dog 鱼/fish",
        "打开 config_a 和 config_b 两个文件",
        "白日依山尽 / 黄河入海流 / 欲穷千里目",
        "甲方 / 乙方",
    ],
)
def test_ordinary_text_has_no_markup(text):
    assert markup_ranges(text) == []


def test_each_line_is_judged_alone_and_latin_words_stay_apart():
    assert plain("车速 60公里/h\n去/v New/nx York/nx") == "车速 60公里/h\n去New York"
