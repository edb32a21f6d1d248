import json
import os
import socket
import subprocess
import sys
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest

from ciyi.encoder import download
from ciyi.encoder.graph import bert_graph
from ciyi.encoder.run import Encoder, base_encoder
from ciyi.encoder.vocabulary import Vocabulary

WINDOWS = [
    "他把借来的书还给了图书馆。",
    "这场雨下得真不是时候。",
    "会议讨论了明年的预算草案。",
    "好",
]


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary((download.base_folder() / download.VOCABULARY).read_bytes())


@pytest.fixture
def closed_port():
    with socket.socket() as held:  # bound but not listening, so a connection is refused
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def test_int8_vectors_are_close_to_the_fp32_graphs(vocabulary):
    graph = bert_graph(download.source_file(download.WEIGHTS), download.LAYERS, quantised=False)
    exact, rounded = (
        np.concatenate([vectors[window] for window in WINDOWS])
        for vectors in (Encoder(graph, vocabulary).encode(WINDOWS), base_encoder().encode(WINDOWS))
    )
    lengths = np.linalg.norm(exact, axis=1) * np.linalg.norm(rounded, axis=1)
    cosines = (exact * rounded).sum(axis=1) / lengths
    assert cosines.mean() > 0.99
    assert cosines.min() > 0.95


def test_the_graph_gives_the_vectors_that_transformers_does(vocabulary):
    """The stored ones are every 16th number of `BertModel`'s hidden state after nine layers."""
    stored = json.loads(Path(__file__).with_name("transformers_vectors.json").read_bytes())
    graph = bert_graph(download.source_file(download.WEIGHTS), download.LAYERS, quantised=False)
    exact, rounded = Encoder(graph, vocabulary).encode(stored), base_encoder().encode(stored)
    for window, theirs in stored.items():
        assert vocabulary.tokenize(window).ids == theirs["ids"]
        assert np.abs(exact[window][:, ::16] - theirs["vectors"]).max() < 0.02
        assert np.corrcoef(rounded[window][:, ::16].flat, np.ravel(theirs["vectors"]))[0, 1] > 0.98


def test_vectors_are_the_same_alone_and_in_a_batch(monkeypatch):
    monkeypatch.setenv("CIYI_THREADS", "3")
    together = base_encoder().encode(WINDOWS)
    for window in WINDOWS:
        assert np.array_equal(base_encoder().encode([window])[window], together[window])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_encode(monkeypatch):
    monkeypatch.setenv("CIYI_THREADS", "2")
    base_encoder().encode(WINDOWS)
    child = get_context("fork").Process(target=base_encoder().encode, args=[WINDOWS], daemon=True)
    child.start()
    child.join(30)
    assert child.exitcode == 0


def test_every_character_has_a_token_and_none_is_special(vocabulary):
    text = "[sep] iphone15\u200b𠮷"
    tokens = vocabulary.tokenize(text)
    assert len(tokens.of_character) == len(text)
    assert tokens.ids.count(tokens.ids[-1]) == 1
    assert len(set(tokens.of_character[6:12])) == 1  # iphone is one piece


def test_two_first_runs_at_once_from_a_local_folder(tmp_path, small_folder, closed_port):
    local = tmp_path / "local"
    local.mkdir()
    for name in download.SHA256:
        (local / name).symlink_to(download.source_file(name))
    cache = tmp_path / "cache"
    places = {"CIYI_CACHE_DIR": str(cache), "CIYI_ENCODER_DIR": str(local)}
    command = [sys.executable, "-m", "ciyi", "tag", "杜鹃在叫", "-m", small_folder]
    env = os.environ | places | {"HF_ENDPOINT": closed_port}
    runs = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (process.communicate()[0] for process in runs)
    assert b"bird" in first
    assert first == second
    assert [path.name for path in cache.iterdir() if path.is_dir()] == [download.base_folder().name]


def test_a_cached_encoder_needs_no_hub(run, tmp_path, small_folder, closed_port):
    env = {"HF_ENDPOINT": closed_port, "HF_HOME": str(tmp_path)}
    assert "bird" in run("tag", "杜鹃在叫", "-m", small_folder, env=env).stdout


def test_no_hub_and_no_cache_names_the_ways_out(run, tmp_path, small_folder, closed_port):
    env = {"HF_ENDPOINT": closed_port, "HF_HOME": str(tmp_path), "CIYI_CACHE_DIR": str(tmp_path)}
    done = run("tag", "杜鹃在叫", "-m", small_folder, env=env | {"CIYI_ENCODER_DIR": ""}, status=1)
    line = done.stderr.splitlines()[-1]
    assert "CIYI_ENCODER_DIR" in line
    assert "--encoder fast" in line


def test_other_weights_are_refused(run, tmp_path, small_folder):
    (tmp_path / download.VOCABULARY).write_text("[CLS]")
    env = {"CIYI_ENCODER_DIR": str(tmp_path), "CIYI_CACHE_DIR": str(tmp_path)}
    assert "SHA-256" in run("tag", "杜鹃在叫", "-m", small_folder, env=env, status=1).stderr


def test_the_fast_encoder_trains_and_tags_with_no_hub_and_no_cache(
    run, tmp_path, glossary, closed_port
):
    env = {"HF_ENDPOINT": closed_port, "HF_HOME": "hub", "CIYI_CACHE_DIR": "cache"}
    run("train", glossary, "-o", "model", "--encoder", "fast", env=env)
    assert "bird" in run("tag", "杜鹃在枝头啼叫", "-m", "model", env=env).stdout
    assert "company" in run("tag", "苹果发布了新手机", "--encoder", "fast", env=env).stdout
    assert {path.name for path in tmp_path.iterdir()} == {"model", "cache"}
    assert [path.name[:10] for path in (tmp_path / "cache").iterdir()] == ["dictionary"]
    assert "its own" in run("tag", "花", "-m", "model", "--encoder", "base", status=1).stderr
