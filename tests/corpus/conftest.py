import json
import subprocess
import sys
import time

import pytest


@pytest.fixture
def corpus(tmp_path):
    """Enough lines for a dozen chunks."""
    lines = [f"第{n}天，他还没还书，又花钱买了一束花，打了两个电话。" for n in range(4000)]
    path = tmp_path / "corpus.txt"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture
def command(corpus):
    return ["tag", "-i", corpus, "--encoder", "fast", "--words", "花", "-o", "out.tsv"]


@pytest.fixture
def under_way(tmp_path):
    """Starts a command, and returns its process once two chunks are finished."""
    processes = []

    def start(*arguments):
        process = subprocess.Popen([sys.executable, "-m", "ciyi", *arguments], cwd=tmp_path)
        processes.append(process)
        state = tmp_path / "out.tsv.partial/state.json"
        while not (state.exists() and json.loads(state.read_bytes())["chunks"] >= 2):
            assert process.poll() is None
            time.sleep(0.01)
        return process

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def unbroken(run, command):
    """What the command gives when it writes to standard output in one go."""
    return lambda *more: run(*command[:-2], "-f", "tsv", *more).stdout.encode()
