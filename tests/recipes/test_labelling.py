import re

import pytest

import ciyi
from ciyi import CiyiError
from recipes.labelling import draw_uses, sheets
from recipes.labelling.answers import file_sheet
from recipes.labelling.draw_cuts import doubtful_sentences, parted_words, sentences_to_cut
from recipes.labelling.draw_readings import polyphone_uses, polyphones
from recipes.labelling.retyped import align
from recipes.labelling.store import Cut, Labels, Name, Use
from recipes.sources import Sentence, sentence_id

FLOWER = {"花": {"flower": "a bloom", "spend": "to use up"}}


def sentence(text, held_out=False):
    return Sentence(sentence_id(text), text, "news", "a/b", "1", held_out)


def answer(sheet, by_context):
    """Answer a sheet of one word, giving each use the sign of the first clue in its line."""
    part = (sheet / "part-1.txt").read_text(encoding="utf-8").partition("# Part")[2]
    (word,) = re.findall(r"^## (.*)", part, re.MULTILINE)
    signs = [
        number + next(sign for clue, sign in by_context.items() if clue in line)
        for number, line in re.findall(r"^(\d+) (.*)", part, re.MULTILINE)
    ]
    (sheet / "answer-1.txt").write_text(" ".join([word, *signs]), encoding="utf-8")


def test_uses_go_from_a_sheet_to_the_labels_once(tmp_path):
    texts = ["他買了一束花。", "这要花很多钱。", "我的眼都花了。", "花了整整三天。"]
    labels = Labels([*map(sentence, texts), sentence("院里的花开了。", True)], tmp_path / "labels")
    uses = draw_uses.random_uses(labels, {"花"}, 10, seed=1)
    sheets.write_uses(tmp_path, "random", "first", uses, FLOWER, 1)
    answer(tmp_path / "01", {"束": "a", "钱": "b", "眼": "?(blurred)", "三天": "z"})
    filed = file_sheet(tmp_path / "01", labels)
    assert filed == (4, 3, 3, ["花\tblurred\t我的眼都【花】了。"])
    assert {(use.sentence.text, use.ranges, use.label) for use in labels.uses()} == {
        (texts[0], ((5, 6),), "flower"),
        (texts[1], ((2, 3),), "spend"),
        (texts[2], ((4, 5),), "?"),
    }
    assert file_sheet(tmp_path / "01", labels).added == 0
    assert [u.sentence.text for u in draw_uses.random_uses(labels, {"花"}, 10, 1)] == texts[3:]
    with pytest.raises(CiyiError, match="already has sheets"):
        sheets.write_uses(tmp_path, "random", "first", uses, FLOWER, 1)


def test_a_sense_replaces_a_bare_free_word_and_reserved_text_is_refused(tmp_path):
    plain, reserved = sentence("他吃了我的醋。"), sentence("别吃她的醋。", True)
    labels = Labels([plain, reserved], tmp_path)
    use = Use(plain, ((1, 2), (5, 6)), "吃醋", "+", "hard-cut")
    assert labels.add_uses("z", [use, use._replace(sentence=reserved)]) == 1
    assert labels.add_uses("a", [use._replace(label="jealous")]) == 1
    assert labels.uses() == [use._replace(label="jealous")]
    assert labels.add_benchmark([use]) == 0


def test_a_retyped_sentence_keeps_its_marks_through_the_store(tmp_path):
    one = sentence("單雄信說：“還差 3.5%，別吃我的醋。”")
    cut = align(one, "单雄信/p(shan4) 說 還(hai2) 差(xing2) 3.5%，别 吃~1 我 的 醋~1")
    lengths = (3, 1, 1, 1, 1, 1, 1, 4, 1, 1, 1, 1, 1, 1, 1, 1)
    names, splits = (Name(0, 3, "person"),), (((15, 16), (18, 19)),)
    assert cut == Cut(one, 0, lengths, names, splits, ((0, "shan4"), (6, "hai2")))
    labels = Labels([one], tmp_path)
    labels.add_cuts("some", [cut, Cut(one, 3, (1, 1))])
    assert labels.cuts() == [cut, Cut(one, 3, (1, 1))]


@pytest.mark.parametrize("typed", ["他 在 打 电话", "我们 明天 去 上海"])
def test_another_sentence_is_not_aligned(typed):
    assert align(sentence("他正在打个电话。"), typed) is None


def test_cuts_go_from_a_sheet_to_the_labels(tmp_path):
    labels = Labels([sentence("他昨天在北京给我打了电话。"), sentence("太短了。")], tmp_path)
    sheets.write_cuts(tmp_path, "some", sentences_to_cut(labels, 5, 0), 1)
    (tmp_path / "01/answer-1.txt").write_text("1 他 昨天 在 北京/l 给 我 打 了 电话", "utf-8")
    assert file_sheet(tmp_path / "01", labels) == (1, 1, 1, [])
    assert labels.cuts()[0].names == (Name(4, 6, "place"),)


def test_a_labeller_is_told_of_a_longer_word_in_the_same_place(tmp_path):
    uses = [Use(sentence(text), ((2, 3),), "花", "", "random") for text in ("別耍花招", "別亂花錢")]
    choices = FLOWER | {"花招": {"trick": "huāzhāo 骗人的手段 / trick; ruse"}}
    sheets.write_uses(tmp_path, "random", "first", uses, choices, 1)
    part = (tmp_path / "01/part-1.txt").read_text(encoding="utf-8")
    assert " 別耍【花】招  {花招: trick}\n" in part
    assert " 別亂【花】錢\n" in part


def test_a_word_that_a_sentences_labeller_parted_is_asked_about_once(tmp_path):
    one = sentence("他拉开了门")
    labels = Labels([one], tmp_path)
    labels.add_cuts("some", [Cut(one, 0, (1, 1, 1, 1, 1))])
    (use,) = parted_words(labels, {"拉开", "门"})
    assert (use.word, use.ranges) == ("拉开", ((1, 3),))
    labels.add_uses("parted", [use._replace(label="pull-open")])
    assert parted_words(labels, {"拉开"}) == []


def test_the_sentence_with_doubtful_cuts_is_chosen(tmp_path):
    plain = [f"我们今天在学校学习了{subject}。" for subject in ("数学", "历史", "音乐")]
    odd = "测爆验舱员持证洗舱排压载水。"
    labels = Labels(map(sentence, [*plain, odd]), tmp_path)
    assert doubtful_sentences(labels, ciyi.load(encoder="fast"), 1, 0) == [sentence(odd)]


def test_a_reading_is_asked_only_outside_dictionary_words(tmp_path):
    labels = Labels([sentence("银行门口，两行。")], tmp_path)
    choices = {"行": dict.fromkeys(polyphones()["行"], "")}
    sheets.write_uses(tmp_path, "readings", "some", polyphone_uses(labels, 9, 0), choices, 1)
    answer(tmp_path / "01", {"两【": sheets.LETTERS[list(choices["行"]).index("hang2")]})
    file_sheet(tmp_path / "01", labels)
    assert [reading[1:] for reading in labels.readings()] == [(6, "hang2")]


def test_the_benchmarks_weights_undo_its_uneven_draw(tmp_path):
    free = [sentence(f"这要花 {n} 元。", True) for n in range(100)]
    bound = [sentence(f"有 {n} 个花园。", True) for n in range(300)]
    labels = Labels([*free, *bound, sentence("他买了一束花。")], tmp_path)
    places = draw_uses.benchmark_places(labels, {"花": 500}, 24 * 50, 0)
    assert all(place.sentence.held_out and place.draw == "301-1500" for place in places)
    drawn = [place for place in places if place.sentence in free]
    assert len(drawn) > len(places) / 2
    assert sum(p.weight for p in drawn) / sum(p.weight for p in places) == pytest.approx(0.25)
