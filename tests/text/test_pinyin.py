import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypinyin.pinyin_dict import pinyin_dict

from ciyi.text.pinyin import spelled, styled, syllables_of
from ciyi.text.sandhi import as_spoken

COMMON = {pinyin_dict[code].split(",")[0] for code in range(0x4E00, 0x9FA0) if code in pinyin_dict}
SYLLABLES = sorted(one for one in COMMON if one[0] not in "ńňǹḿ" and len(one) > 1)


def test_every_syllable_goes_to_numbers_and_back():
    assert [styled(*syllables_of(one), "marks") for one in SYLLABLES] == SYLLABLES


@given(st.lists(st.sampled_from(SYLLABLES), min_size=1, max_size=4))
def test_a_word_comes_apart_as_it_was_joined(parts):
    numbered = syllables_of(" ".join(parts))
    assert len(numbered) == len(parts)
    assert syllables_of(spelled(numbered)) == numbered


@pytest.mark.parametrize(
    ("pinyin", "numbered"),
    [
        ("xīān", "xi1 an1"),
        ("Fǎngǎn", "fan3 gan3"),
        ("yìdiǎnr", "yi4 dian3 r5"),
        ("nǚ'ér", "nv3 er2"),
        ("lu:4 le0", "lv4 le5"),
        ("dōngxi", "dong1 xi5"),
    ],
)
def test_pinyin_as_people_write_it(pinyin, numbered):
    assert syllables_of(pinyin) == tuple(numbered.split())


def test_zhuyin():
    assert [styled(one, "zhuyin") for one in ("lv4", "le5", "zhi1", "r5")] == [
        "ㄌㄩˋ",
        "ㄌㄜ˙",
        "ㄓ",
        "ㄦ",
    ]


@pytest.mark.parametrize(
    ("words", "written", "spoken"),
    [
        ("你 好", "ni3 hao3", "ni2 hao3"),
        ("展览馆", "zhan3 lan3 guan3", "zhan2 lan2 guan3"),
        ("我 很 好", "wo3 hen3 hao3", "wo3 hen2 hao3"),
        ("不 去", "bu4 qu4", "bu2 qu4"),
        ("不 来", "bu4 lai2", "bu4 lai2"),
        ("一 天", "yi1 tian1", "yi4 tian1"),
        ("一个", "yi1 ge5", "yi2 ge5"),
        ("第一 次", "di4 yi1 ci4", "di4 yi1 ci4"),
        ("十一 岁", "shi2 yi1 sui4", "shi2 yi1 sui4"),
        ("统一 了", "tong3 yi1 le5", "tong3 yi1 le5"),
        ("看 一 看", "kan4 yi1 kan4", "kan4 yi5 kan4"),
    ],
)
def test_tones_as_spoken(words, written, spoken):
    assert as_spoken(words.split(), written.split()) == spoken.split()
