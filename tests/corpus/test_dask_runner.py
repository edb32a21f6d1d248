import os
import signal

import pytest
from distributed import Client, LocalCluster

import ciyi
from ciyi.corpus import dask_runner

OPTIONS = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(under_way, command, unbroken, tmp_path):
    with LocalCluster(n_workers=2, **OPTIONS) as cluster, Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))
        process = under_way(*command, "--scheduler", cluster.scheduler_address)
        os.kill(victim, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
        assert not (tmp_path / "out.tsv").exists()
        assert process.wait() == 0
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()


def test_losing_the_last_worker_is_said_and_the_run_resumes(
    corpus, unbroken, tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(dask_runner, "SECONDS_FOR_A_NEW_WORKER", 1)
    arguments, options = (corpus, tmp_path / "out.tsv"), {"encoder": "fast", "words": ["花"]}
    with LocalCluster(n_workers=1, **OPTIONS) as cluster:

        def progress(*_):
            if (tmp_path / "out.tsv.partial/state.json").exists() and cluster.workers:
                cluster.sync(cluster.workers.pop(next(iter(cluster.workers))).close)

        with pytest.raises(ciyi.CiyiError, match="no worker"):
            address = cluster.scheduler_address
            ciyi.tag_corpus(*arguments, scheduler=address, progress=progress, **options)
    ciyi.tag_corpus(*arguments, **options)
    assert "Waiting up to" in caplog.text
    assert "Resuming" in caplog.text
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()


def test_a_worker_with_another_onnxruntime_is_refused():
    def pretend():
        from ciyi.encoder.runtime import runtime

        runtime().__version__ = "1.0"

    with LocalCluster(n_workers=1, **OPTIONS) as cluster, Client(cluster) as client:
        client.run(pretend)
        with pytest.raises(ciyi.CiyiError, match="version of onnxruntime"):
            ciyi.tag_corpus(text="花开了", encoder="fast", scheduler=cluster.scheduler_address)
