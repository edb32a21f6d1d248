"""Turn away what the server shouldn't take, and drop what no client is waiting for."""

import asyncio
from collections.abc import Awaitable, Collection
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ciyi import limits
from ciyi.formats.writers import json_bytes

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
MOST_REQUESTS = 32

_MOST_BYTES = 13 * limits.REQUEST_CHARACTERS  # JSON may spell one character in twelve bytes
_MOST_BYTES_ARRIVING = 64 * _MOST_BYTES  # in all unfinished bodies together
_SECONDS_FOR_A_STALL = 20
_BUSY = "The server is busy. Try again in a moment."
TOO_LARGE = (
    f"The request is past the limit of {limits.REQUEST_CHARACTERS:,} characters. Send it in parts."
)
_LARGER_BODIES = {"/api/paragraphs": limits.UPLOAD_BYTES, "/api/deck": limits.DECK_BYTES}
_SAFETY_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


class Refusal(Exception):
    def __init__(self, status: int, detail: str) -> None:
        self.status, self.detail = status, detail

    def response(self) -> Response:
        headers = {"Retry-After": "1"} if self.status == 503 else {}
        return Response(
            json_bytes({"detail": self.detail}), self.status, headers, "application/json"
        )


class Guard:
    def __init__(
        self, app: ASGIApp, hosts: Collection[str] | None, origins: Collection[str]
    ) -> None:
        """With `hosts` None, any Host header will do."""
        self._app, self._hosts, self._origins = app, hosts, origins
        self._active = self._bytes_arriving = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
            async with asyncio.timeout(_SECONDS_FOR_A_STALL):  # a client that has stopped reading
                await send(message)

        try:
            self._check(headers := Headers(scope=scope))
            _check_size(int(headers.get("content-length", 0)), scope["path"])
            if scope["method"] == "POST":
                await self._admit(scope, receive, send_safely)
            else:
                await self._app(scope, receive, send_safely)
        except Refusal as refusal:
            await refusal.response()(scope, receive, send_safely)

    def _check(self, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        # A page elsewhere can point its own name at 127.0.0.1, but can't hide that name.
        if self._hosts is not None and _host_name(host) not in self._hosts:
            raise Refusal(
                400, "The Host header is not this machine's. Use localhost, or --allow-host."
            )
        allowed = {None, f"http://{host}", f"https://{host}", *self._origins}
        if origin not in allowed and "*" not in allowed:
            raise Refusal(403, "Requests from this origin are not allowed. See --allow-origin.")

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A request counts only once its body is in, so stalled clients can't shut others out."""
        if (body := await self._body(scope["path"], receive)) is None:
            return
        if self._active >= MOST_REQUESTS:
            raise Refusal(503, _BUSY)

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        self._active += 1
        try:
            await _while_connected(self._app(scope, replay, send), receive)
        finally:
            self._active -= 1

    async def _body(self, path: str, receive: Receive) -> bytes | None:
        """The whole body, within the limits whatever was declared; None if the client has left."""
        body = bytearray()
        try:
            async with asyncio.timeout(_SECONDS_FOR_A_STALL):
                while (message := await receive())["type"] != "http.disconnect":
                    body += (part := message.get("body", b""))
                    self._bytes_arriving += len(part)
                    _check_size(len(body), path)
                    if not message.get("more_body"):
                        return bytes(body)
                    if self._bytes_arriving > _MOST_BYTES_ARRIVING:
                        raise Refusal(503, _BUSY)
                return None
        except TimeoutError:
            raise Refusal(
                408, f"The body took over {_SECONDS_FOR_A_STALL} s. Send it at once."
            ) from None
        finally:
            self._bytes_arriving -= len(body)


def _check_size(size: int, path: str) -> None:
    if path not in _LARGER_BODIES:
        if size > _MOST_BYTES:
            raise Refusal(422, TOO_LARGE)
    elif size > (most := _LARGER_BODIES[path]):
        raise Refusal(422, f"The request is past the limit of {most // 10**6} MB. Split it.")


async def _while_connected(work: Awaitable[None], receive: Receive) -> None:
    """Await `work`, and cancel it if the client leaves or stops reading."""
    is_working = True

    def give_up(_: object) -> None:
        if is_working:
            patience.reschedule(0)

    leaving = asyncio.ensure_future(receive())  # after the body, only a disconnection can come
    leaving.add_done_callback(give_up)
    with suppress(TimeoutError):
        async with asyncio.timeout(None) as patience:
            try:
                await work
            finally:
                is_working = False
                leaving.cancel()


def _host_name(header: str) -> str | None:
    try:
        return urlsplit(f"//{header}").hostname
    except ValueError:
        return None
