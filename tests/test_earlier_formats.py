"""What a release wrote must open in every later one, so nothing in `stored/` is ever remade."""

import json
import shutil
from pathlib import Path

import pytest

import ciyi

STORED = Path(__file__).with_name("stored")
BIRD, FLOWER = "林子里有杜鹃在叫。", "山坡上的杜鹃开了。"
CORPUS = "\n".join([BIRD, *["天气很好。"] * 3000, FLOWER])


@pytest.mark.parametrize("method", ["contextual", "cnn", "svm", "dbn", "bayes"])
def test_a_model_of_format_1_opens(method):
    model = ciyi.load(STORED / "model-1" / method)
    assert [word.sense for word in model.tag(BIRD + FLOWER)] == ["bird", "flower"]
    assert model.senses("杜鹃")[0].gloss == "一种在春天啼叫的鸟"


def released_answers(file, model):
    return json.loads((STORED / "model-1" / file).read_bytes())[model]


@pytest.mark.parametrize("name", ["contextual", "fast", "corrected"])
def test_a_model_of_format_1_ranks_as_it_did(name):
    model = ciyi.load(STORED / "model-1" / name)
    for line in released_answers("rankings.json", name):
        # The cut has improved since, so it may find words that the release missed.
        words = {(word.start, word.end, word.word): word for word in model.tag(line["text"])}
        for then in line["words"]:
            word = words[then["start"], then["end"], then["word"]]
            ranking = {choice.sense.sense: choice.probability for choice in word.ranking}
            # Eight-bit arithmetic rounds differently from one processor to the next.
            assert ranking == pytest.approx(then["ranking"], abs=0.03), line["text"]


@pytest.mark.parametrize("use", released_answers("corrections.json", "corrected"))
def test_a_correction_of_format_1_still_wins(use):
    model = ciyi.load(STORED / "model-1" / "corrected")
    tagged = [(w.start, w.end, w.sense, w.confidence) for w in model.tag(use["text"])]
    assert (use["start"], use["end"], use["sense"], 1) in tagged
    given = model.disambiguate(use["text"], start=use["start"], end=use["end"])
    assert (given.sense, given.confidence) == (use["sense"], 1)


def test_a_run_of_format_1_says_that_it_starts_afresh(run, tmp_path):
    shutil.copytree(STORED / "run-1", tmp_path / "out.tsv.partial")
    (tmp_path / "corpus.txt").write_bytes(CORPUS.encode())
    done = run("tag", "-i", "corpus.txt", "-m", STORED / "model-1/contextual", "-o", "out.tsv")
    assert "An earlier ciyi" in done.stderr
    assert "afresh" in done.stderr
    rows = [line.split("\t") for line in (tmp_path / "out.tsv").read_text("utf-8").splitlines()]
    assert [(row[0], row[5]) for row in rows[1:]] == [("1", "bird"), ("3002", "flower")]
