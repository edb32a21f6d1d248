import os
import signal

from distributed import Client, LocalCluster


def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(under_way, command, unbroken, tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        victim = next(iter(client.run(os.getpid).values()))
        process = under_way(*command, "--scheduler", cluster.scheduler_address)
        os.kill(victim, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
        assert not (tmp_path / "out.tsv").exists()
        assert process.wait() == 0
    assert (tmp_path / "out.tsv").read_bytes() == unbroken()
