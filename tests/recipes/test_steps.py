import importlib
import sys

import pytest

from recipes import steps
from recipes.steps import Work

STEP = """from toy import helper

def shout(output, source, times):
    with (source.parent / "log").open("a") as log:
        log.write("ran\\n")
    if not (output / "half").exists() and times == "interrupt":
        (output / "half").touch()
        raise KeyboardInterrupt
    (output / "out.txt").write_text((source / "in.txt").read_text().upper())
"""
FILES = {
    "toy/__init__.py": "",
    "toy/step.py": STEP,
    "toy/helper.py": "def later():\n    import toy.deep\n",
    "toy/deep.py": "",
    "toy/unused.py": "",
    "source/in.txt": "a",
    "source/.git/HEAD": "main",
}


@pytest.fixture
def shout(tmp_path, monkeypatch):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(steps._PACKAGES, "toy", tmp_path)
    yield importlib.import_module("toy.step").shout
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]


def runs(tmp_path):
    return len((tmp_path / "log").read_text().split())


@pytest.mark.parametrize(
    ("name", "text", "reruns"),
    [
        ("source/in.txt", "bb", True),
        ("source/new.txt", "", True),
        ("toy/step.py", STEP + "# edited\n", True),
        ("toy/deep.py", "x = 1\n", True),
        ("source/in.txt", "a", False),
        ("source/.git/HEAD", "other", False),
        ("toy/unused.py", "x = 1\n", False),
    ],
)
def test_a_step_reruns_exactly_when_an_input_or_its_code_changes(
    shout, tmp_path, name, text, reruns
):
    first = Work(tmp_path / "work").run(shout, tmp_path / "source", 1)
    (tmp_path / name).write_text(text)
    second = Work(tmp_path / "work").run(shout, tmp_path / "source", 1)
    assert (runs(tmp_path), first != second) == (1 + reruns, reruns)
    assert (second / "out.txt").read_text() == (tmp_path / "source/in.txt").read_text().upper()


def test_a_value_counts_and_a_folders_name_does_not(shout, tmp_path):
    work = Work(tmp_path / "work")
    outputs = [work.run(shout, tmp_path / "source", times) for times in (1, 2)]
    moved = (tmp_path / "source").rename(tmp_path / "moved")
    assert work.run(shout, moved, 1) == outputs[0] != outputs[1]
    assert runs(tmp_path) == 2


def test_an_interrupted_step_gets_its_folder_back(shout, tmp_path):
    work, inputs = Work(tmp_path / "work"), (tmp_path / "source", "interrupt")
    with pytest.raises(KeyboardInterrupt):
        work.run(shout, *inputs)
    assert (work.run(shout, *inputs) / "out.txt").read_text() == "A"


def test_a_pinned_step_reruns_only_once_it_is_deleted(shout, tmp_path):
    def pinned():
        return Work(tmp_path / "work").pinned("snapshot", shout, lambda: (tmp_path / "source", 1))

    output = pinned()
    (tmp_path / "source/in.txt").write_text("bb")
    assert (pinned() / "out.txt").read_text() == "A"
    output.rename(tmp_path / "deleted")
    assert (pinned() / "out.txt").read_text() == "BB"
