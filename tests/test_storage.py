import json
import shutil
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ciyi

TEXT = "杜鹃在树上叫，树下的杜鹃开了花。"


@pytest.fixture
def folder(small_folder, tmp_path):
    return shutil.copytree(small_folder, tmp_path / "model")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_saved_model_answers_as_before(small_model, small_folder):
    assert ciyi.load(small_folder).tag(TEXT) == small_model.tag(TEXT) != []


names = st.text(st.characters(exclude_categories=["Z", "C"]), min_size=1, max_size=5)


@settings(max_examples=10)
@given(word=names, senses=st.lists(names, min_size=1, max_size=3, unique=True))
def test_any_words_and_names_survive_saving(tmp_path_factory, word, senses):
    model = ciyi.train([{"word": word, "sense": name, "gloss": name * 2} for name in senses])
    folder = tmp_path_factory.getbasetemp() / "round"
    model.save(folder)
    loaded = ciyi.load(folder)
    assert [sense.sense for sense in loaded.senses(word)] == senses
    place = {"start": 0, "end": len(word)}
    assert loaded.disambiguate(word, **place) == model.disambiguate(word, **place)


def test_a_model_keeps_no_labelled_sentence(tmp_path):
    rows = [{"text": "张三的密码【丢】了", "sense": "a"}, {"text": "别乱【丢】垃圾", "sense": "b"}]
    ciyi.train(rows).save(tmp_path / "model")
    assert not any("密码".encode() in data for data in contents(tmp_path / "model").values())


def test_saving_replaces_a_model_and_leaves_nothing_beside_it(folder):
    ciyi.train([{"word": "桌子", "gloss": "家具"}]).save(folder)
    assert list(ciyi.load(folder).entries) == ["桌子"]
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.parametrize("name", ["notes.txt", "model.json"])
def test_saving_never_replaces_other_files(small_model, folder, name):
    (folder / name).write_text("{}")
    before = contents(folder)
    with pytest.raises(ciyi.CiyiError, match="won't be replaced"):
        small_model.save(folder)
    assert contents(folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX limit on file size")
def test_a_full_disk_leaves_the_earlier_model(run, glossary, folder):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    before = contents(folder)
    done = run("train", glossary, "-o", folder, preexec_fn=cap, status=1)
    assert "Free some space" in done.stderr
    assert contents(folder) == before
    assert list(folder.parent.iterdir()) == [folder]


@pytest.mark.parametrize(
    "name", ["model.json", "words.json", "words.safetensors", "shared.safetensors"]
)
def test_a_cut_off_or_missing_file_is_named(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-9])
    with pytest.raises(ciyi.CiyiError, match=f"{name} is cut off"):
        ciyi.load(folder)
    (folder / name).unlink()
    with pytest.raises(ciyi.CiyiError, match=r"missing|no model"):
        ciyi.load(folder)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest: manifest.update(format_version=99), "Upgrade ciyi"),
        (lambda manifest: manifest["settings"].update(folding=99), "made with folding 99"),
        (lambda manifest: manifest.pop("own"), "damaged"),
    ],
)
def test_a_model_from_elsewhere_is_refused(folder, change, cause):
    manifest = json.loads((folder / "model.json").read_bytes())
    change(manifest)
    (folder / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(ciyi.CiyiError, match=cause):
        ciyi.load(folder)
