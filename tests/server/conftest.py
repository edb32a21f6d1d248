import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

MARKUP = """word,sense,gloss
杜鹃,<i>bird,<img src=x onerror=alert(1)>一种会叫的鸟
杜鹃,=flower,一种开花的灌木
"""


@contextmanager
def _serving(*arguments):
    command = [sys.executable, "-m", "ciyi", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            process.url = re.search(r"http://\S+", process.stderr.readline())[0]
            yield process
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="session")
def lexicon(tmp_path_factory):
    path = tmp_path_factory.mktemp("served") / "markup.csv"
    path.write_text(MARKUP, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def url(lexicon):
    with _serving("--lexicon", lexicon, "--encoder", "fast") as process:
        yield process.url
