import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ciyi.lexicon.builtin import BuiltInText
from ciyi.methods.contextual import shipped_weights
from ciyi.model import Model
from ciyi.storage.builtin import read_built_in
from ciyi.text.targets import locate
from recipes.sources.repositories import REPOSITORIES
from recipes.steps import ROOT

pytest.importorskip("torch", reason="it needs the recipes extra")

from recipes.build import install


def recipe(*arguments):
    command = [sys.executable, "-m", "recipes", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_the_small_build_ends_in_a_model_that_tags(public_data, tmp_path):
    for archive in (public_data / "sources").glob("*.tar.xz"):
        shutil.unpack_archive(archive, tmp_path / "checkouts")
    done = recipe(tmp_path / "checkouts", tmp_path / "work", "--small")
    assert done.returncode == 0, done.stderr

    (installed := tmp_path / "builtin").mkdir()
    (installed / "stale.txt").touch()
    install(Path(done.stdout.splitlines()[-1]), installed)
    assert not (installed / "stale.txt").exists()
    text = BuiltInText(installed)
    model = Model(*read_built_in(text, "fast"), built_in=text)
    graphs = (
        weights["encoder/graph"] for weights in (model.method.weights(), shipped_weights("fast"))
    )
    assert len({graph.tobytes() for graph in graphs}) == 2

    senses = [sense for word in sorted(model.ambiguous) for sense in model.senses(word)]
    texts = [locate(sense.examples[0], sense.word).text for sense in senses]
    right = [
        any((word.word, word.sense) == (sense.word, sense.sense) for word in words)
        for sense, words in zip(senses, model.tag_many(texts), strict=True)
    ]
    assert len(right) > 200
    assert sum(right) / len(right) > 0.6  # always giving the first sense would get under half


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--install", "--small"], "the whole model"), (["--tokens", "5"], "goes with --distil")],
)
def test_options_that_conflict_are_refused(tmp_path, options, cause):
    done = recipe(tmp_path, tmp_path / "work", *options)
    assert done.returncode and cause in done.stderr


def test_the_docs_list_every_repository_at_its_commit():
    page = (ROOT / "docs/rebuilding.md").read_text(encoding="utf-8")
    assert [one for one in REPOSITORIES if f"`{one.name}` | `{one.commit}`" not in page] == []
