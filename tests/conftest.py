import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import ciyi

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

GLOSSARY = """word,sense,gloss,examples
杜鹃,bird,一种在春天啼叫的鸟,林子里传来【杜鹃】的叫声。|【杜鹃】把蛋下在别的鸟窝里。|一只【杜鹃】飞过山谷。
杜鹃,flower,一种开红花的灌木,山坡上的【杜鹃】开得正红。|她在阳台养了一盆【杜鹃】。|【杜鹃】喜欢酸性土壤。
电梯,lift,载人上下楼的机器,
"""


@pytest.fixture(scope="session")
def public_data():
    if not (folder := os.environ.get("CIYI_DATA")):
        pytest.skip("CIYI_DATA doesn't name the folder of public data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def built_in():
    return ciyi.load()


@pytest.fixture(scope="session")
def glossary(tmp_path_factory):
    path = tmp_path_factory.mktemp("glossary") / "glossary.csv"
    path.write_text(GLOSSARY, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def small_model(glossary):
    return ciyi.train(glossary)


@pytest.fixture(scope="session")
def small_folder(small_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models") / "small"
    small_model.save(folder)
    return folder


@pytest.fixture(scope="session")
def fast_folder(glossary, tmp_path_factory):
    """The small model, for tests whose subject is not the encoder."""
    folder = tmp_path_factory.mktemp("models") / "fast"
    ciyi.train(glossary, encoder="fast").save(folder)
    return folder


@pytest.fixture
def run(tmp_path):
    """Runs the real command in an empty folder, and checks its exit status."""

    def run(*arguments, stdin="", status=0, env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "ciyi", *map(str, arguments)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            **options,
        )
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode(errors="replace")
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def fast():
    return ciyi.load(encoder="fast")
