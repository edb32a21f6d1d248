import pytest
from matplotlib import font_manager

from ciyi import CiyiError
from ciyi.evaluation import evaluate_answers
from ciyi.paper.cilin import load_cilin
from ciyi.paper.reproduction import semeval, tables
from ciyi.paper.reproduction.experiments import PAPER_WORDS, Results
from ciyi.paper.reproduction.figure import word_labels
from ciyi.paper.reproduction.trial import Trial
from ciyi.records import Instance

NESTED = """<corpus><instance id="中医.1"><answer senseid="medicine"/>
<context>中医在北京<head>中医</head>医院</context><postagging>
<word pos="n"><token>中医</token></word><word pos="p"><token>在</token></word>
<word pos="nt"><token>北京中医医院</token><subword pos="ns"><token>北京</token></subword>
<subword pos="n"><token>中医</token></subword><subword pos="n"><token>医院</token></subword></word>
</postagging></instance></corpus>"""


def test_the_head_picks_its_token_even_among_subwords(tmp_path):
    (tmp_path / "one.xml").write_text(NESTED, encoding="utf-8")
    (sentence,) = semeval.read_sentences(tmp_path / "one.xml")
    assert sentence.before == [("中医", "n"), ("在", "p"), ("北京", "ns")]
    assert sentence.after == [("医院", "n")]


def test_tokens_that_miss_the_context_are_refused(tmp_path):
    (tmp_path / "one.xml").write_text(NESTED.replace(">在<", "><"), encoding="utf-8")
    with pytest.raises(CiyiError, match="doesn't spell"):
        semeval.read_sentences(tmp_path / "one.xml")


def test_an_ablation_hides_its_kind_of_feature(training_file):
    sentences = semeval.read_sentences(training_file)
    trial = Trial(sentences, sentences, load_cilin())
    assert trial.answers("bayes", {}, "PS") == trial.most_frequent_senses()  # it reads only forms
    assert trial.answers("bayes", {}, "W") == [one.senses[0] for one in trial.test]


def test_tables_of_known_answers():
    results = Results([Instance(word, 0, 1, senses=("a",)) for word in "菜菜使使"])
    runs = [("bayes", "aabb"), ("dbn", "abbb"), ("svm", "aaab"), ("cnn", "aaaa"), ("cnn", "aaab")]
    for system, answers in runs:
        results.add(system, list(answers), 0)
    assert tables.word_table(results, ["使"])[1] == ["使", "0.0", "0.0", "50.0", "75.0"]
    assert tables.summary_table(results)[-1][:2] == ["cnn", "87.5 ± 17.7"]
    assert tables.wins_table(results)[3:] == [["svm", "0", "1: 菜"], ["cnn", "1: 使", "1: 菜"]]
    assert tables.significance_table(results)[3][:5] == ["bayes", "cnn", "0", "2", "0.5"]


def test_labels_are_pinyin_only_where_no_font_has_them():
    latin = str(font_manager.findfont("DejaVu Sans"))
    assert word_labels(["长城", "挑"], [latin, "gone.ttf"]) == (["chángchéng", "tiāo"], None)
    assert word_labels(["abc"], [latin]) == (["abc"], latin)


def test_the_baselines_meet_their_targets_on_semeval(public_data):
    folder = public_data / "data" / "semeval2007-task5"
    trial = Trial(
        semeval.read_sentences(folder / semeval.TRAINING_FILE),
        semeval.read_sentences(folder / semeval.TEST_FILE, folder / semeval.TEST_KEY),
        load_cilin(),
    )
    assert (len(trial.training), len(trial.test)) == (2686, 935)
    baseline = evaluate_answers(trial.test, trial.most_frequent_senses())
    assert (round(baseline.micro, 4), round(baseline.macro, 4)) == (0.4128, 0.4839)
    results = Results(trial.test)
    for method in ("bayes", "svm"):
        results.add(method, trial.answers(method, {}), 0)
        assert results.accuracies(method, PAPER_WORDS).mean() >= 70
