import json

import pytest

import ciyi
from ciyi import CiyiError

DOCTOR, MEDICINE = "哪位【中医】开了方子？", "大家学习【中医】理论。"
LONE = "农民在地里种【菜】。"  # its sense's only example
QUICK = {"method": "cnn", "kernels": 4, "iterations": 3}


@pytest.mark.parametrize(
    "options",
    [
        {"method": "cnn"},
        {"method": "cnn", "optimiser": "adam", "kernel_height": 3},
        {"method": "cnn", "inputs": "one-hot"},
        {"method": "svm"},
        {"method": "dbn"},
        {"method": "bayes"},
    ],
    ids=str,
)
def test_a_model_learns_and_is_saved_without_its_text(training_file, tmp_path, options):
    trained = ciyi.train(training_file, **options)
    trained.save(tmp_path / "model")
    model = ciyi.load(tmp_path / "model")
    for text, sense in ((DOCTOR, "doctor"), (MEDICINE, "medicine"), (LONE, "vegetable")):
        assert model.disambiguate(text).sense == sense
        assert model.disambiguate(text) == trained.disambiguate(text)
    assert model.disambiguate("【机组】到了").sense == "crew"
    assert model.tag("大家学习中医理论。") == [model.disambiguate(MEDICINE)]
    saved = b"".join(path.read_bytes() for path in (tmp_path / "model").iterdir())
    assert "理论".encode() not in saved


def test_the_seed_decides_the_network(training_file):
    first, again, other = (
        ciyi.train(training_file, **QUICK, seed=seed).disambiguate(DOCTOR) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_saved_model_can_be_adapted(training_file, tmp_path):
    ciyi.train(training_file, method="svm").save(tmp_path / "model")
    rows = [{"text": "他【开】车。", "sense": "drive"}, {"text": "花【开】了", "sense": "bloom"}]
    assert ciyi.load(tmp_path / "model", lexicon=rows).disambiguate("她【开】车。").sense == "drive"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kernel_height": 13}, "from 1 to 12"),
        ({"kernels": 2.5}, "whole number"),
        ({"seed": -1}, "from 0"),
        ({"learning_rate": float("nan")}, "a number from"),
        ({"penalty": "much"}, "a number from"),
        ({"optimiser": "sgd"}, "gd or adam"),
        ({"learning_rate": 1e5, "iterations": 50}, "diverged"),
        ({"cost": 1}, "no option cost"),
        ({"frequencies": "nowhere.txt"}, "does not exist"),
        ({"cilin": 3}, "a file's path"),
    ],
    ids=str,
)
def test_bad_options_are_refused(training_file, options, message):
    with pytest.raises(CiyiError, match=message):
        ciyi.train(training_file, **QUICK | options)


def test_a_model_keeps_to_its_own_cilin(training_file, own_cilin, tmp_path, monkeypatch):
    trained = ciyi.train(training_file, **QUICK, cilin=own_cilin)
    trained.save(tmp_path / "model")
    assert ciyi.load(tmp_path / "model").disambiguate(DOCTOR) == trained.disambiguate(DOCTOR)

    moved = own_cilin.rename(tmp_path / "moved.txt")
    with pytest.raises(CiyiError, match="Set CIYI_CILIN"):
        ciyi.load(tmp_path / "model")
    monkeypatch.setenv("CIYI_CILIN", str(moved))
    assert ciyi.load(tmp_path / "model").disambiguate(DOCTOR) == trained.disambiguate(DOCTOR)

    moved.write_text("Ba01A01= 理论\n", encoding="utf-8")
    with pytest.raises(CiyiError, match="not the one that the model knows"):
        ciyi.load(tmp_path / "model")


@pytest.mark.parametrize("part", ["folding", "features", "rjieba"])
def test_a_model_with_other_features_is_refused(training_file, tmp_path, part):
    ciyi.train(training_file, method="bayes").save(tmp_path / "model")
    path = tmp_path / "model" / "model.json"
    manifest = json.loads(path.read_bytes())
    manifest["settings"][part] = 0
    path.write_text(json.dumps(manifest), encoding="utf-8")
    with pytest.raises(CiyiError, match=f"{part} version 0"):
        ciyi.load(tmp_path / "model")
