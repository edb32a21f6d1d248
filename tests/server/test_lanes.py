"""Who waits for whom. The real model is held at a gate, so that nothing depends on timing."""

import asyncio
import json
import threading

import pytest

import ciyi
from ciyi.server.app import make_app
from ciyi.server.guard import MOST_REQUESTS

HELD, FREE = "他还没还书。", "花开了。"
LONG = f"{HELD}\n" * 10_000


class Gated:
    """The model, but `HELD` waits for the gate to open."""

    def __init__(self):
        self.model = ciyi.load(encoder="fast")
        self.reached, self.gate = threading.Event(), threading.Event()
        self.lines = 0

    def __getattr__(self, name):
        return getattr(self.model, name)

    def tag_many(self, texts, **options):
        if HELD in (texts := list(texts)):
            self.reached.set()
            assert self.gate.wait(60)
        self.lines += len(texts)
        return self.model.tag_many(texts, **options)


@pytest.fixture
def model():
    model = Gated()
    yield model
    model.gate.set()


class Call:
    """A request straight to the app, from a client that can leave."""

    def __init__(self, app, text):
        self.status, self._incoming = None, asyncio.Queue()
        body = json.dumps({"text": text}).encode()
        self._incoming.put_nowait({"type": "http.request", "body": body})
        scope = {"type": "http", "method": "POST", "path": "/api/tag", "query_string": b""}
        scope["headers"] = [(b"content-type", b"application/json")]
        self.task = asyncio.create_task(app(scope, self._incoming.get, self._send))

    async def _send(self, message):
        self.status = message.get("status", self.status)

    async def ended(self):
        await asyncio.wait_for(self.task, 60)
        return self.status

    async def leave(self):
        self._incoming.put_nowait({"type": "http.disconnect"})
        assert await self.ended() is None


def test_a_long_request_lets_short_ones_by(model):
    async def scene(app):
        long = Call(app, f"{HELD}\n" * 200)
        await asyncio.to_thread(model.reached.wait, 60)
        assert await Call(app, FREE).ended() == 200
        assert long.status is None
        model.gate.set()
        assert await long.ended() == 200

    asyncio.run(scene(make_app(model, None, [])))


def test_overload_is_a_503_and_passes(model):
    async def scene(app):
        held = [Call(app, HELD) for _ in range(MOST_REQUESTS)]
        assert await Call(app, FREE).ended() == 503
        model.gate.set()
        assert {await call.ended() for call in held} == {200}
        assert await Call(app, FREE).ended() == 200

    asyncio.run(scene(make_app(model, None, [])))


def test_abandoned_work_stops_and_frees_its_place(model):
    async def scene(app):
        calls = [Call(app, LONG) for _ in range(8)]
        await asyncio.to_thread(model.reached.wait, 60)
        assert await Call(app, LONG).ended() == 503
        for call in reversed(calls):
            await call.leave()
        wanted = Call(app, FREE * 300)
        model.gate.set()
        assert await wanted.ended() == 200

    asyncio.run(scene(make_app(model, None, [])))
    assert model.lines < 2_000  # of 80,000
