from types import SimpleNamespace

import pytest

from benchmarks import gsd, readings, split_words, word_cases
from benchmarks.inputs import sentences
from ciyi.records import Choice, Meaning, Sense, Word
from recipes.sources import Sentence, save_sentences


def word(text, start, end, pos=None, **fields):
    ranking = (Choice(Sense(text, "one"), 1),) if pos else ()
    meaning = Meaning(None, pos and "it", pos and "lexicon", pos)
    return Word(start, end, text, text, ranking, meaning=meaning, **fields)


def test_the_treebanks_measures_count_each_kind_of_error():
    gold = [gsd.Gold(0, 2, "PROPN"), gsd.Gold(2, 4, "VERB"), gsd.Gold(4, 6, "NOUN")]
    words = [word("白", 0, 1, "ADJ"), word("冰研", 1, 3), word("究生命", 3, 6, "NOUN")]
    found = [gsd.Sentence("白冰研究生命", gold, words)]
    tallies = (measure(found)[0] for measure in (gsd.meanings, gsd.names, gsd.straddling))
    assert [(len(tally.errors), tally.total) for tally in tallies] == [(1, 2), (1, 1), (2, 3)]


@pytest.mark.parametrize(
    ("character", "spoken", "found", "is_forgiven"),
    [
        ("好", "hao2", "hao3", True),
        ("好", "hao3", "hao2", False),
        ("子", "zi5", "zi3", True),
        ("一", "yi4", "yi1", True),
        ("得", "de5", "dei3", False),
        ("好", "hao3", None, False),
    ],
)
def test_only_what_speech_changes_is_forgiven(character, spoken, found, is_forgiven):
    assert readings.is_forgiven(character, spoken, found) == is_forgiven


def test_split_uses_and_chance_meetings_are_counted_apart(tmp_path):
    rows = [
        "word\tlabel\ttext",
        "吃醋\t+\t【吃】我的【醋】",
        "吃醋\t-\t【吃】面加【醋】",
        "帮忙\t+\t【帮】个小【忙】",
    ]
    (tmp_path / "cases.tsv").write_text("\n".join(rows), encoding="utf-8")
    always = [word("吃醋", 0, 1, "VERB", parts=((0, 1), (3, 4)))]
    system = SimpleNamespace(
        tag_many=lambda texts, all_words: [always for _ in texts],
        lexicon=SimpleNamespace(splits=()),
    )
    assert [*map(str, split_words.split_words(system, tmp_path / "cases.tsv"))] == [
        "Split uses found: 50.0% (1 of 2)",
        "Chance meetings taken for one: 100.0% (1 of 1)",
    ]


@pytest.mark.parametrize(
    ("check", "right", "wrong"),
    [("word", "蜡烛", "蜡"), ("meaning", "candle", "torch"), ("reading", "là zhú", "la zhu")],
)
def test_a_case_holds_only_of_what_is_there(fast, check, right, wrong):
    verdicts = [word_cases.checked(fast, "点上【蠟燭】吧。", check, e)[0] for e in (right, wrong)]
    assert verdicts == [True, False]


def test_only_held_out_sentences_are_drawn(tmp_path):
    rows = [Sentence(str(n), f"第{n}句", "web", "a/b", "d", held_out=n < 2) for n in range(9)]
    save_sentences(rows, tmp_path / "sentences.tsv")
    assert sorted(sentences(tmp_path / "sentences.tsv", 4)) == ["第0句", "第0句", "第1句", "第1句"]
