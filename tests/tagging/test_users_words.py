"""The user's file overrules the lexicon, which overrules the dictionary."""

import pytest

import ciyi


def load(*rows):
    return ciyi.load(lexicon=list(rows), encoder="fast")


def term(word, *names):
    return [{"word": word, "sense": name, "gloss": f"一种{name}"} for name in names]


@pytest.mark.parametrize("word", ["沧浪算力平台", "你好，旧时光", "New Balance", "C++"])
def test_a_term_with_one_sense_is_found_when_asked_for(word):
    model = load(*term(word, "产品"))
    text = f"{'这些年来' * 6}大家都在谈论{word}的前景{'以及发展' * 6}。"
    assert [found.text for found in model.tag(text, words=[word])] == [word]
    assert (word, "产品") in [
        (found.text, found.sense) for found in model.tag(text, all_words=True)
    ]
    assert word not in [found.text for found in model.tag(text)]


def test_a_users_word_survives_inside_a_name():
    model = load(*term("云岭", "山脉", "企业"))
    assert model.tag("云岭科技有限公司昨天发布了公告。", words="云岭")


def test_of_two_overlapping_terms_the_cut_keeps_one():
    model = load(*term("数据中台", "甲", "乙"), *term("中台系统", "甲", "乙"))
    assert len(model.tag("我们上线了数据中台系统。", words="数据中台,中台系统")) == 1


def test_a_longer_name_that_is_not_the_word_hides_it():
    model = load({"word": "苹果园小区", "sense": "-", "gloss": "地名"})
    words = model.tag("他住在苹果园小区。", all_words=True)
    assert [(word.text, word.sense) for word in words if "苹" in word.text] == [
        ("苹果园小区", None)
    ]


def test_one_new_sense_may_not_replace_a_words_senses_unasked():
    film = {"word": "小米", "sense": "film", "gloss": "一部电影的名字"}
    with pytest.raises(ciyi.CiyiError, match=r"ciyi senses 小米 -o.*replace them all"):
        load(film)
    model = load(film, {"word": "小米", "sense": "-", "gloss": ""})
    assert [word.sense for word in model.tag("昨晚我们去看了小米。", words="小米")] == ["film"]


def test_a_correction_wins_on_a_spaced_line():
    model = load({"text": "他 【花】 了 十 块钱 。", "sense": "flower"})
    for text in ("他 花 了 十 块钱 。", "他花了十块钱。"):
        assert [(w.sense, w.confidence) for w in model.tag(text, words="花")] == [("flower", 1)]


def test_one_sentence_is_corrected_two_ways_in_two_places(fast):
    first, second, *_ = (sense.sense for sense in fast.senses("打"))
    rows = [("那孩子又被欺负。【打】了吗？", first), ("老板的电话在这里。【打】了吗？", second)]
    model = load(*({"text": text, "sense": sense} for text, sense in rows))
    for text, sense in rows:
        for after in ("", "后来我就先回家去了。"):
            (word,) = model.tag(text.replace("【打】", "打") + after, words="打")
            assert (word.sense, word.confidence) == (sense, 1)


def test_a_correction_forces_its_word_into_the_cut():
    model = load({"text": "这些【花】生长在山上，也叫花生。", "sense": "flower"})
    assert [word.start for word in model.tag("这些花生长在山上，也叫花生。", words="花")] == [2]


def test_one_use_that_is_not_the_word_costs_the_others_nothing(fast):
    model = load({"text": "公园里有一张【长】桌。", "sense": "-"})
    assert not model.tag("公园里有一张长桌。", words="长")
    for text in ("门口排起了一条长队。", "这根绳子太长了。", "她留着长头发。", "孩子又长高了。"):
        before, after = ([w.sense for w in m.tag(text, words="长")] for m in (fast, model))
        assert after == before


def test_a_users_reading_always_wins(tmp_path):
    model = load({"word": "和", "pinyin": "hàn"}, {"word": "垃圾", "pinyin": "le4 se4"})
    model.save(tmp_path / "mine")
    for one in (model, ciyi.load(tmp_path / "mine")):
        assert one.pinyin("我和你倒垃圾", style="numbers")[1::3] == ["han4", "le4"]
        assert one.pinyin("和平的垃圾桶", style="numbers")[::3] == ["he2", "le4"]


def test_a_reading_with_too_few_syllables_is_refused():
    with pytest.raises(ciyi.CiyiError, match="one for each Han character"):
        load({"word": "垃圾", "pinyin": "le4"})


@pytest.mark.parametrize(
    ("word", "name"), [("长城", "长城饭店"), ("大众", "大众点评"), ("沧浪云", "沧浪云书店")]
)
def test_a_list_of_other_names_needs_no_gloss(word, name):
    sources = term(word, "汽车", "古迹"), [{"word": name, "sense": "-"}]
    model = ciyi.train(*sources, encoder="fast")
    text = f"他在{name}工作，最喜欢{word}。"
    for words in (None, [word, name]):
        assert [found.start for found in model.tag(text, words=words)] == [text.rindex(word)]
    assert not model.report.single_sense_words
