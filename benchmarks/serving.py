"""The server's overhead, throughput and steadiness, on loopback.

python -m benchmarks.serving SENTENCES
"""

import http.client
import json
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

import ciyi
from benchmarks.inputs import parser_with_sentences, sentences
from benchmarks.timing import CIYI, cost

_CLIENTS = 8
_Request = tuple[str, bytes]


def _tag_request(text: str) -> _Request:
    return "/api/tag", json.dumps({"text": text}).encode()


def _statuses(port: int, requests: list[_Request]) -> list[tuple[int, float]]:
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    results = []
    for path, body in requests:
        began = time.perf_counter()
        connection.request("POST", path, body, {"Content-Type": "application/json"})
        with connection.getresponse() as response:
            response.read()
        results.append((response.status, time.perf_counter() - began))
    return results


def _at_once(port: int, requests: list[_Request]) -> Counter[int]:
    with ThreadPoolExecutor(_CLIENTS) as pool:
        shares = pool.map(lambda n: _statuses(port, requests[n::_CLIENTS]), range(_CLIENTS))
        return Counter(status for share in shares for status, _ in share)


def _mixed_request(text: str, draw: random.Random) -> _Request:
    path, body = _tag_request(text)
    spoiled = bytearray(body)
    spoiled[draw.randrange(len(body))] = draw.randrange(256)
    offsets = {"text": text, "start": draw.randrange(9), "end": draw.randrange(30)}
    return draw.choice(
        [
            (path, body),
            (path, body[: draw.randrange(len(body))]),
            (path, bytes(spoiled)),
            (path, json.dumps({"text": draw.choice([None, 1, [], "\ud800花\0"])}).encode()),
            (path, b"[" * 5000),
            ("/api/predict", json.dumps({"instances": [offsets]}).encode()),
            ("/nowhere", body),
        ]
    )


def measure(port: int, server: psutil.Process, encoder: str, lines: list[str]) -> None:
    model = ciyi.load(encoder=encoder)
    extra = []
    for line in lines[:300]:
        began = time.perf_counter()
        model.tag(line)
        direct = time.perf_counter() - began
        extra.append(_statuses(port, [_tag_request(line)])[0][1] - direct)
    print(f"One sentence: a median of {1000 * statistics.median(extra):.1f} ms more than in Python")

    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "a.txt").write_text("\n".join(lines[:2000]), encoding="utf-8")
        command, _ = cost(
            *CIYI, "tag", "-i", Path(scratch, "a.txt"), "-f", "jsonl", "--encoder", encoder
        )
    for size in (1, 20):
        requests = [_tag_request("\n".join(lines[n : n + size])) for n in range(0, 2000, size)]
        began = time.perf_counter()
        statuses = _at_once(port, requests)
        share = command / (time.perf_counter() - began)
        print(f"{_CLIENTS} clients, {size} line(s) each: {share:.0%} of tag's rate, {statuses}")

    draw = random.Random(0)
    for start in range(0, len(lines), 2000):
        statuses = _at_once(
            port, [_mixed_request(line, draw) for line in lines[start : start + 2000]]
        )
        print(f"2,000 mixed: {sorted(statuses.items())}, {server.memory_info().rss / 1e6:.0f} MB")


def main() -> None:
    parser = parser_with_sentences(__doc__)
    parser.add_argument("--encoder", default="base")
    arguments = parser.parse_args()
    encoder, lines = arguments.encoder, sentences(arguments.sentences, 10_000)
    command = [*CIYI, "serve", "--port", "0", "--encoder", encoder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stderr.readline())[1])
            measure(port, psutil.Process(server.pid), encoder, lines)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
