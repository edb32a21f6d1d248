"""The first run, against hubs of the tests' own on loopback, and the cache that it leaves."""

import hashlib
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ciyi.encoder import download
from ciyi.encoder.hub import SECONDS_TO_ANSWER


@pytest.fixture
def first_run(tmp_path):
    """The environment of a user who has set nothing, and has nothing cached."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "CIYI_"))}
    places = {"HF_HOME": str(tmp_path / "hub"), "CIYI_CACHE_DIR": str(tmp_path / "cache")}
    return kept | places | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}


@pytest.fixture
def silent_hub():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"


@pytest.fixture
def mirror():
    """Serves each file's name as its content, with the Xet headers that the hub sends."""

    class Mirror(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append((self.command, self.path, self.headers.get("Authorization")))
            content = self.path.rpartition("/")[2].encode()
            digest = hashlib.sha256(content).hexdigest()
            self.send_response(200 if "/resolve/" in self.path else 404)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("ETag", f'"{digest}"')
            self.send_header("X-Repo-Commit", download.REVISION)
            self.send_header("X-Xet-Hash", digest)
            self.send_header("X-Xet-Refresh-Route", f"{server.url}/xet-read-token")
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.asked = asked = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def tagging(env):
    command = [sys.executable, "-m", "ciyi", "tag", "他把书还给了我。"]
    return subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True)


def test_a_silent_hub_is_announced_and_soon_given_up(first_run, silent_hub):
    patient = {"HF_ENDPOINT": silent_hub, "HF_HUB_ETAG_TIMEOUT": "900"}
    with tagging(first_run | patient) as process:
        assert "Downloading the encoder" in process.stderr.readline()
        announced = time.monotonic()
        (line,) = process.stderr.read().splitlines()
    assert SECONDS_TO_ANSWER - 3 < time.monotonic() - announced < SECONDS_TO_ANSWER + 6
    assert process.returncode == 1
    assert all(part in line for part in ("doesn't answer", "--encoder fast", "mirror"))


def test_offline_mode_is_named_as_the_cause(first_run, mirror):
    with tagging(first_run | {"HF_ENDPOINT": mirror.url, "HF_HUB_OFFLINE": "1"}) as process:
        (line,) = process.stderr.read().splitlines()
    assert "HF_HUB_OFFLINE is set" in line
    assert mirror.asked == []


def test_a_mirror_is_used_despite_xet_headers_and_gets_no_token(first_run, mirror):
    with tagging(first_run | {"HF_ENDPOINT": mirror.url, "HF_TOKEN": "made-up"}) as process:
        assert "fails its SHA-256 check" in process.stderr.read()  # as these files must
    fetched = [path.rpartition("/")[2] for method, path, _ in mirror.asked if method == "GET"]
    assert [name for name in fetched if name in download.SHA256] == list(download.SHA256)
    assert not [path for _, path, token in mirror.asked if token or "xet" in path]


@pytest.fixture
def cached(tmp_path, monkeypatch):
    """A copy of the real cache, whose sources are at hand."""
    folder, sources = download.base_folder(), download.source_file(download.WEIGHTS).parent
    monkeypatch.setenv("CIYI_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("CIYI_ENCODER_DIR", str(sources))
    return shutil.copytree(folder, tmp_path / folder.name)


def zeroed(content):
    return content[:50_000_000] + bytes(64) + content[50_000_064:]


@pytest.mark.parametrize(
    ("name", "damage"), [(download.GRAPH, zeroed), (download.VOCABULARY, lambda b: b[:60_000])]
)
def test_a_damaged_cache_is_noticed_and_rebuilt(cached, caplog, name, damage):
    path = cached / name
    whole, before = path.read_bytes(), path.stat()
    path.write_bytes(damage(whole))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # a failing disk leaves no trace
    assert download.base_folder() == cached
    assert hash(path.read_bytes()) == hash(whole)  # a failure would print 98 MB
    download.base_folder()
    assert caplog.text.count("is damaged") == 1
