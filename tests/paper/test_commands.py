import csv
import json

import pytest

import ciyi


@pytest.fixture(scope="module")
def svm_folder(training_file, tmp_path_factory):
    folder = tmp_path_factory.mktemp("svm") / "model"
    ciyi.train(training_file, method="svm").save(folder)
    return folder


@pytest.fixture
def without(tmp_path):
    """The environment of a Python that can't import some modules."""

    def environment(*modules):
        code = f"import sys; sys.modules.update(dict.fromkeys({modules}))"
        (tmp_path / "sitecustomize.py").write_text(code, encoding="utf-8")
        return {"PYTHONPATH": str(tmp_path)}

    return environment


def test_explain_follows_the_options_of_train(run, training_file, own_cilin, tmp_path):
    (tmp_path / "corpus.txt").write_text("学习/v 学习/v/H 走/v 理论/n", encoding="utf-8")
    files = "--frequencies", "corpus.txt", "--cilin", own_cilin.name
    run("train", training_file, "-o", "model", "--method", "cnn", "--kernels", 5, *files)
    text = "学习【中医】理论"
    record = json.loads(run("explain", text, "-m", "model", "-f", "json").stdout)
    assert record["features"][2:5] == [
        {"name": "SL2", "value": None, "frequency": 0},
        {"name": "WL1", "value": "学习", "frequency": 2},
        {"name": "PL1", "value": "v", "frequency": 3},
    ]
    assert record["matrix"][4] == [0] * 14 + [1, 1]
    assert len(record["pooled"]) == 5
    word = ciyi.load(tmp_path / "model").disambiguate(text)
    assert record["ranking"][0] == {"sense": word.sense, "probability": word.confidence}
    shown = run("explain", text, "-m", "model").stdout
    assert all(part in shown for part in ("NULL", "0000000000000011", "5 kernels", "medicine"))


def test_explain_refuses_what_it_cannot_explain(run, svm_folder):
    assert "ciyi train --method" in run("explain", "学【中医】", status=1).stderr
    assert "doesn't know 学" in run("explain", "【学】中医", "-m", svm_folder, status=1).stderr


def test_scoring_needs_no_scikit_learn(run, svm_folder, without):
    tagged = run("tag", "大家学习中医理论。", "-m", svm_folder, env=without("sklearn", "scipy"))
    assert "medicine" in tagged.stdout


def test_without_the_extra_the_install_command_is_printed(run, miniature, training_file, without):
    env = without("word_similarity", "sklearn", "scipy", "matplotlib", "pypinyin")
    for arguments in ("train", training_file, "--method=cnn", "-o", "m"), ("reproduce", miniature):
        assert 'pip install ".[paper]"' in run(*arguments, env=env, status=1).stderr


def test_start_up_imports_none_of_this(run):
    imports = run("--version", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "ciyi.paper.command_options" in imports
    heavy = "ciyi.paper.method", "ciyi.paper.reproduction", "sklearn", "matplotlib"
    assert not [name for name in heavy if name in imports]


def test_reproduce_writes_tables_that_its_keys_bear_out(run, miniature, tmp_path):
    printed = run("reproduce", miniature, "-o", "out", "--seeds", 2, "--no-contextual").stdout
    out = tmp_path / "out"
    assert printed == (out / "report.md").read_text("utf-8")
    assert (out / "table1.md").read_text("utf-8") in printed
    assert "cnn-one-hot" in printed
    assert (out / "figure3.png").read_bytes().startswith(b"\x89PNG")
    assert (out / "keys" / "cnn-seed1.key").exists()

    def table(name):
        rows = csv.DictReader((out / name).read_text("utf-8-sig").splitlines())
        return {row["word"]: row for row in rows}

    assert list(table("table1.csv")) == ["菜", "中医", "mean"]
    scored = run(
        *("evaluate", miniature / "Chinese_test_pos.xml", "-f", "json"),
        *("--key", miniature / "ChineseLS.test.key"),
        *("--predictions", "out/keys/mfs.key", "--against", "out/keys/bayes.key"),
    )
    record = json.loads(scored.stdout)
    assert table("all-words.csv")["mean"]["mfs"] == f"{100 * record['macro']:.1f}" == "83.3"
    assert "| bayes | 100.0 | 100.0 | 100.0 |" in printed
    assert record["against"]["only_second_right"] == 1


def test_reproduce_names_the_files_that_it_needs(run, tmp_path):
    assert "no Chinese_train_pos.xml" in run("reproduce", tmp_path, status=1).stderr
    assert not list(tmp_path.iterdir())
