"""JSON replies. A long one is made in parts and waits on disk, so that it can't fill memory."""

from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ciyi.formats.writers import json_bytes
from ciyi.progress import stop_if_abandoned

_JSON = "application/json"
_MOST_BYTES_IN_MEMORY = 2_000_000
_BYTES_AT_ONCE = 256_000


def json_reply(value: object) -> Response:
    return Response(json_bytes(value), media_type=_JSON)


def json_list(values: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """The parts of a list, from the parts of each value."""
    yield b"["
    for index, parts in enumerate(values):
        yield b", " * bool(index)
        yield from (part.removesuffix(b"\n") for part in parts)
    yield b"]\n"


class SpooledReply(Response):
    def __init__(self, parts: Iterable[bytes]) -> None:
        """Reads all of `parts`, so make it off the event loop."""
        # The file has no name, and only this process can read it.
        self._file = SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY)  # noqa: SIM115 - closed when sent
        try:
            for part in parts:
                stop_if_abandoned()
                self._file.write(part)
        except BaseException:
            self._file.close()
            raise
        super().__init__(headers={"content-length": str(self._file.tell())}, media_type=_JSON)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._file as file:
            left = file.tell()
            file.seek(0)
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            while block := file.read(_BYTES_AT_ONCE):
                left -= len(block)
                await send({"type": "http.response.body", "body": block, "more_body": left > 0})
