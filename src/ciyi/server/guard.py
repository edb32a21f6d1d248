"""Turn away what the server shouldn't take, before its body is read."""

import asyncio
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ciyi import limits
from ciyi.formats.writers import json_bytes

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "::1"})
MOST_REQUESTS = 32

_MOST_BYTES = 13 * limits.REQUEST_CHARACTERS  # JSON may spell one character in twelve bytes
_SECONDS_FOR_A_BODY = 20
TOO_LARGE = (
    f"The request is past the limit of {limits.REQUEST_CHARACTERS:,} characters. Send it in parts."
)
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
        self._active = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
            await send(message)

        try:
            self._check(Headers(scope=scope))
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
        if int(headers.get("content-length", 0)) > _MOST_BYTES:
            raise Refusal(422, TOO_LARGE)

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self._active >= MOST_REQUESTS:
            raise Refusal(503, "The server is busy. Try again in a moment.")
        self._active += 1
        try:
            pending: list[Message] = [{"type": "http.request", "body": await _body(receive)}]

            async def replay() -> Message:
                return pending.pop() if pending else await receive()

            await self._app(scope, replay, send)
        finally:
            self._active -= 1


async def _body(receive: Receive) -> bytes:
    """The whole body, within the limits even if its length was never declared."""
    body = bytearray()
    try:
        async with asyncio.timeout(_SECONDS_FOR_A_BODY):
            while True:
                message = await receive()
                body += message.get("body", b"")
                if len(body) > _MOST_BYTES:
                    raise Refusal(422, TOO_LARGE)
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise Refusal(
            408, f"The body took over {_SECONDS_FOR_A_BODY} s. Send it at once."
        ) from None


def _host_name(header: str) -> str | None:
    try:
        return urlsplit(f"//{header}").hostname
    except ValueError:
        return None
