import json
import re
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from ciyi.server.guard import MOST_REQUESTS

JSON = {"Content-Type": "application/json"}
TEXT = "😀他还没还书。\r\n\n杜鹃 在 枝头 叫 。"


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        yield client


def opened_post(client, length):
    """A connection whose body has yet to come."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port))
    head = f"POST /api/tag HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n"
    connection.sendall(head.encode())
    return connection


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ({}, []),
        ({"all": True}, ["--all"]),
        ({"words": ["還"], "min_confidence": 0.6}, ["--words", "還", "--min-confidence", 0.6]),
    ],
)
def test_tag_answers_as_the_command_does(client, run, lexicon, options, arguments):
    model = ("--lexicon", lexicon, "--encoder", "fast")
    printed = run("tag", TEXT, "-f", "jsonl", *model, *arguments).stdout
    answer = client.post("api/tag", json={"text": TEXT, **options}).json()
    assert answer == [json.loads(line) for line in printed.splitlines()]
    assert answer[0]["words"]


def test_predict_senses_and_health(client):
    instances = [{"text": "他还没【还】书", "id": "a"}, {"text": "乌鲁木齐", "start": 0, "end": 4}]
    first, second = client.post("api/predict", json={"instances": instances}).json()
    assert (first["id"], first["sense"]) == ("a", "give-back")
    assert (second["id"], second["sense"]) == ("2", None)
    assert first["sense"] in [s["sense"] for s in client.get("api/senses?word=還").json()]
    assert client.get("health").json()["status"] == "ok"
    assert "/api/predict" in client.get("openapi.json").json()["paths"]


def test_clients_at_once_each_get_their_own_answer(client):
    texts = [f"{'啊' * n}，他还没还书。" for n in range(16)]

    def tag(text):
        return client.post("api/tag", json={"text": text}).json()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tag, texts)) == [tag(text) for text in texts]


@pytest.mark.parametrize(
    ("path", "request_", "status", "cause"),
    [
        ("api/tag", {"json": {"text": 5}}, 422, "body.text"),
        ("api/tag", {"json": {"text": "花", "min_confidnce": 1}}, 422, "min_confidnce"),
        ("api/tag", {"content": "{", "headers": JSON}, 422, "JSON"),
        ("api/tag", {"content": '{"text": "买花"}'.encode("gbk"), "headers": JSON}, 422, "UTF-8"),
        ("api/tag", {"content": "[" * 100_000, "headers": JSON}, 422, "not JSON"),
        ("api/tag", {"json": {"text": "花" * 100_001}}, 422, "100,000"),
        ("api/tag", {"content": iter([b" " * 700_000] * 2)}, 422, "100,000"),
        ("api/predict", {"json": {"instances": [{"text": "花" * 60_000}] * 2}}, 422, "100,000"),
        ("api/predict", {"json": {"instances": [{"text": "没有标记"}]}}, 409, "row 1: no target"),
        ("api/tag", {"json": {"text": "花"}, "headers": {"Host": "other.test"}}, 400, "Host"),
        (
            "api/tag",
            {"json": {"text": "花"}, "headers": {"Origin": "http://other.test"}},
            403,
            "origin",
        ),
    ],
)
def test_a_bad_request_is_told_why(client, path, request_, status, cause):
    response = client.post(path, **request_)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


def test_a_large_body_is_refused_before_it_is_sent(client):
    with opened_post(client, 10**9) as connection:
        assert b" 422 " in connection.recv(100)


def test_stalled_clients_shut_no_one_out(client):
    with ExitStack() as held:
        for _ in range(2 * MOST_REQUESTS):
            held.enter_context(opened_post(client, 10))
        assert client.get("health").status_code == 200
        assert client.post("api/tag", json={"text": "花"}).status_code == 200


def test_a_long_reply_is_what_its_lines_give_alone(client):
    lines = ["他还没还书，" * 150, "", "花开了。" * 200] * 15
    alone = {t: client.post("api/tag", json={"text": t, "ranking": True}).json() for t in {*lines}}
    reply = client.post("api/tag", json={"text": "\n".join(lines), "ranking": True})
    assert len(reply.content) > 3_000_000
    assert reply.json() == [alone[text][0] | {"line": n} for n, text in enumerate(lines, 1)]


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_the_largest_reply_takes_under_1_gb(serving):
    with serving("--encoder", "fast") as process:
        request = {"json": {"text": "看，" * 25_000 + "打，" * 25_000, "ranking": True}}
        reply = httpx.post(f"{process.url}api/tag", timeout=120, trust_env=False, **request)
        status = Path(f"/proc/{process.pid}/status").read_text()
    assert len(reply.content) > 30e6
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 700_000


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no gentle terminate")
def test_an_allowed_origin_no_text_in_the_log_and_a_clean_stop(serving, fast_folder):
    origin = {"Origin": "http://reader.test"}
    with serving("-m", fast_folder, "--allow-origin", origin["Origin"]) as process:
        assert process.url.startswith("http://127.0.0.1:")
        response = httpx.get(f"{process.url}api/senses?word=杜鹃", headers=origin, trust_env=False)
        assert response.headers["Access-Control-Allow-Origin"] == origin["Origin"]
        process.terminate()
        assert (process.stderr.read(), process.wait()) == ("", 0)


def test_a_port_in_use_is_one_line(run, client, fast_folder):
    done = run("serve", "--port", client.base_url.port, "-m", fast_folder, status=1)
    assert "Try another --port" in done.stderr


@pytest.mark.parametrize("text", [TEXT, "很好的护照。\n" * 200], ids=["short", "long"])
def test_pinyin_answers_as_the_command_does(client, run, lexicon, text):
    model = ("--lexicon", lexicon, "--encoder", "fast")
    printed = run("pinyin", text, "-f", "jsonl", "--style", "numbers", "--sandhi", *model).stdout
    answer = client.post("api/pinyin", json={"text": text, "style": "numbers", "sandhi": True})
    assert answer.json() == [json.loads(line) for line in printed.splitlines()]
    assert any(answer.json()[0]["syllables"])
    assert client.post("api/pinyin", json={"text": text, "style": "ipa"}).status_code == 422


def test_the_dictionary_has_a_route_of_its_own(client):
    found = client.get("api/dictionary", params={"word": "烏魯木齊"}).json()
    assert (found["entries"][0]["word"], found["entries"][0]["is_name"]) == ("乌鲁木齐", True)
    assert "CC-CEDICT" in found["credit"]
    assert client.get("api/senses", params={"word": "烏魯木齊"}).status_code == 404
    assert client.get("api/dictionary", params={"word": "zzz"}).json()["entries"] == []


def test_the_schema_has_every_field_of_a_word(client):
    request = {"text": "他打电话问护照的事。", "all": True, "ranking": True}
    words = client.post("api/tag", json=request).json()[0]["words"]
    schema = client.get("openapi.json").json()["components"]["schemas"]["TaggedWord"]
    assert {name for word in words for name in word} | {"parts"} == set(schema["properties"])
