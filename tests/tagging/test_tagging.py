import csv

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ciyi
from ciyi import limits

LINES = [
    "他还没还我那本书。",
    "這家銀行的服務真不錯，排隊的人也不多。",
    "她花了一下午给院子里的花浇水，又打了两个电话。",
    "会后，代表们参观了新建的地铁站。",
]


def spans(words):
    return {word.text for word in words}


def test_one_word_twice_gets_two_senses_and_readings(built_in):
    still, give_back = built_in.tag("他还没还我那本书。", words=["还"])
    assert (still.start, still.pinyin, give_back.start, give_back.pinyin) == (1, "hái", 3, "huán")
    assert sum(choice.probability for choice in still.ranking) == pytest.approx(1, abs=1e-4)


def test_traditional_text_keeps_its_own_characters(built_in):
    (word,) = built_in.tag("樹上的蘋果熟了。", words="苹果")
    assert (word.text, word.word, word.start) == ("蘋果", "苹果", 3)


@pytest.mark.parametrize("encoder", ["base", "fast"])
def test_a_word_gets_one_answer_from_every_call(encoder):
    built_in = ciyi.load(encoder=encoder)
    together = list(built_in.tag_many(LINES))
    assert together == [built_in.tag(line) for line in LINES]
    for line, words in zip(LINES, together, strict=True):
        assert words
        for word in words:
            given = built_in.disambiguate(line, start=word.start, end=word.end)
            assert given == word._replace(standing=1, within=None)
            assert word in built_in.tag(line, words=[word.word])
            assert word in built_in.tag(line, all_words=True)


noise = st.text(
    st.characters() | st.sampled_from("👨\u200d𠮷 \tＡ\0\u200b\ud800İ【】"), max_size=12
)


@settings(max_examples=25)
@given(noise, noise)
def test_offsets_hold_after_any_characters(built_in, before, after):
    text = f"{before}。桌上摆着一束花。{after}"
    words = built_in.tag(text, all_words=True)
    assert all(text[word.start : word.end] == word.text for word in words)
    assert all(a.end <= b.start for a, b in zip(words, words[1:], strict=False))  # noqa: RUF007
    assert len(before) + 7 in {word.start for word in words if word.word == "花"}


def test_a_word_after_thousands_of_unpunctuated_characters(built_in):
    text = "天空很蓝" * 600 + "这件衣服花了我三百块钱"
    (word,) = built_in.tag(text, words=["花"])
    assert (word.start, word.sense) == (2404, built_in.disambiguate("我【花】了十块钱").sense)


def test_brackets_are_plain_text(built_in):
    (word,) = built_in.tag("【通知】请尽快还书。", words=["还"])
    assert (word.start, word.pinyin) == (7, "huán")


@pytest.mark.parametrize("text", ["", "Just English, 42.", "……！？"])
def test_text_without_words(built_in, text):
    assert built_in.tag(text) == []


@pytest.mark.parametrize(
    ("text", "word", "is_free"),
    [
        ("他下午要去打网球。", "打", True),
        ("妈妈做的苹果酱很甜。", "苹果", True),
        ("请别打扰他休息。", "打", False),
        ("这里的花生很便宜。", "花", False),
        ("屋里只有一个人。", "个人", False),
        ("张高明是我的邻居。", "高", False),
    ],
)
def test_only_free_words_are_tagged(built_in, text, word, is_free):
    assert (word in spans(built_in.tag(text))) == is_free


def test_all_words_lists_the_unknown_ones_without_a_sense(built_in):
    words = built_in.tag("我在乌鲁木齐买花。", all_words=True)
    assert "".join(word.text for word in words) == "我在乌鲁木齐买花"
    assert [word.text for word in words if word.sense is None] == ["乌鲁木齐"]


def test_min_confidence_drops_the_unsure(built_in):
    words = built_in.tag(LINES[2])
    floor = sorted(word.confidence for word in words)[1]
    assert len(built_in.tag(LINES[2], min_confidence=floor)) == len(words) - 1


def test_a_line_past_the_limit_is_refused(built_in):
    with pytest.raises(ciyi.CiyiError, match="1,000,000"):
        built_in.tag("花" * (limits.LINE_CHARACTERS + 1))


def test_the_public_cases(built_in, public_data):
    with (public_data / "cases/senses.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    pairs = set()
    for case in cases:
        start, text = case["text"].index("【"), case["text"].replace("【", "").replace("】", "")
        found = [w.sense for w in built_in.tag(text) if (w.start, w.word) == (start, case["word"])]
        assert bool(found) == (case["group"] != "-"), case["text"]
        pairs |= {(case["word"], case["group"], sense) for sense in found}
    assert len(pairs) == len({p[:2] for p in pairs}) == len({p[::2] for p in pairs}), sorted(pairs)


def test_words_may_be_listed_in_one_string(built_in):
    assert spans(built_in.tag(LINES[2], words="花，打")) == {"花", "打"}


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda model: model.tag("买花", min_confidence=80), "from 0 to 1"),
        (lambda model: list(model.tag_tokens(["买", "花"])), "list of tokens"),
        (lambda model: ciyi.evaluate("folder", []), "takes a model"),
        (lambda model: ciyi.load(lexicon=[{"text": "买【花】", "kind": "a"}]), "named sense"),
    ],
)
def test_a_mistaken_call_is_refused(built_in, mistake, cause):
    with pytest.raises(ciyi.CiyiError, match=cause):
        mistake(built_in)


@pytest.mark.parametrize("missing", [None, float("nan")])
def test_a_missing_word_or_token_is_empty(fast, missing):
    assert (fast.senses(missing), fast.look_up(missing), fast.rank(missing)) == ((), (), None)
    assert [word.text for word in fast.tag("他买了花", words=[missing, "花"])] == ["花"]
    tagged = fast.tag_tokens([missing, ["买", missing, "花"]], words="花")
    assert [[word.start for word in words] for words in tagged] == [[], [1]]
