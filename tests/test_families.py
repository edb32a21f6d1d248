"""What one name's labels teach helps the others, and a lone gloss counts against `-`."""

import numpy as np
import pytest

import ciyi
from ciyi.records import Sense
from ciyi.tagging.method import EncodedWord

FIRMS = [
    "{}发布了上半年的业绩公告。",
    "今天{}的股价涨停了。",
    "他在{}担任董事长。",
    "{}宣布收购一家公司。",
]
OTHERS = [
    "孩子们在画里画了{}。",
    "远远望去，{}真美啊。",
    "诗人写了一首赞美{}的诗。",
    "我梦见了{}。",
]
NAMES = ["白云山", "紫丁香", "北极星", "红太阳"]


def rows(names, firm="company", other="-"):
    return [
        {"text": frame.format(f"【{name}】"), "sense": sense}
        for name in names
        for sense, frames in ((firm, FIRMS), (other, OTHERS))
        for frame in frames
        if sense
    ]


ONE_KIND = rows(["青松岭"], other=None) + rows(["金银花"], firm=None)


@pytest.fixture(scope="module", params=["train", "lexicon"])
def model(request):
    if request.param == "train":
        return ciyi.train(rows(NAMES) + ONE_KIND, encoder="fast")
    return ciyi.load(lexicon=rows(NAMES) + ONE_KIND, encoder="fast")


@pytest.mark.parametrize("name", ["青松岭", "金银花"])
def test_a_name_with_labels_of_one_kind_learns_the_other_from_the_rest(model, name, tmp_path):
    model.save(tmp_path / "names")
    for one in (model, ciyi.load(tmp_path / "names")):
        assert [w.sense for w in one.tag(f"昨天{name}的股价跌停了。", words=name)] == ["company"]
        assert not one.tag(f"远远望去，{name}多美啊。", words=name)


def test_tag_and_predict_agree_whatever_the_batch(model):
    texts = ["天气很好，大家都出门了。白云山宣布收购一家药厂", "他在紫丁香担任总经理。" * 3]
    for text, words in zip(texts, model.tag_many(texts, words=NAMES), strict=True):
        assert words
        for word in words:
            assert model.disambiguate(text, start=word.start, end=word.end).ranking == word.ranking


def test_other_words_and_vectors_are_as_they_were(fast):
    model = ciyi.load(lexicon=rows(NAMES), encoder="fast")
    text = "他花了十块钱【打】车。"
    assert model.tag(text) == fast.tag(text)
    assert np.array_equal(model.embed([text]), fast.embed([text]))


@pytest.mark.parametrize(
    ("pair", "options"),
    [(("1", "2"), {"encoder": "fast"}), (("company", "-"), {"method": "bayes"})],
)
def test_numbered_senses_and_the_papers_methods_make_no_family(pair, options):
    model = ciyi.train(rows(NAMES, *pair) + rows(["青松岭"], pair[0], None), **options)
    assert model.report.single_sense_words == ["青松岭"]


def test_a_word_with_more_uses_than_features_or_with_none_is_fitted(fast):
    method, random = fast.method.for_families(), np.random.default_rng(0)
    glosses = np.zeros((2, 2 * method.encoder.width), np.float32)

    def word(count, *names):
        features = random.normal(0, 0.1, (count, method.width + 4)).astype(np.float32)
        answers = (features[:, -1:] > 0) == [name == "company" for name in names]
        senses = tuple(Sense("甲", name) for name in names)
        return EncodedWord(senses, features, answers, np.ones(count, bool), glosses, True)

    heads = method.fit([word(2000, "company", "-"), word(0, "-", "company")])
    for head, held in zip(
        heads, (word(200, "company", "-"), word(200, "-", "company")), strict=True
    ):
        chosen = method.score([(head, held.features)]).senses.reshape(-1, 2).argmax(axis=1)
        assert held.answers[np.arange(200), chosen].mean() > 0.8


def test_a_lone_gloss_counts_against_a_bare_dash():
    car, animal = "这款海豚的续航和销量都不错。", "一群海豚在大海里游泳。"
    for gloss, kept, dropped in [
        ("比亚迪公司生产的一款电动汽车", car, animal),
        ("生活在海里的哺乳动物", animal, car),
    ]:
        senses = [{"word": "海豚", "sense": "ours", "gloss": gloss}, {"word": "海豚", "sense": "-"}]
        model = ciyi.train(senses)
        assert model.tag(kept)[0].confidence > 0.7
        assert not model.tag(dropped, min_confidence=0.7)
