"""What a release wrote must open in every later one, so nothing in `stored/` is ever remade."""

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


def test_a_run_of_format_1_resumes(run, tmp_path):
    shutil.copytree(STORED / "run-1", tmp_path / "out.tsv.partial")
    (tmp_path / "corpus.txt").write_bytes(CORPUS.encode())
    done = run("tag", "-i", "corpus.txt", "-m", STORED / "model-1/contextual", "-o", "out.tsv")
    assert "Resuming" in done.stderr
    rows = [line.split("\t") for line in (tmp_path / "out.tsv").read_text("utf-8").splitlines()]
    assert [(row[0], row[5]) for row in rows[1:]] == [("1", "bird"), ("3002", "flower")]
