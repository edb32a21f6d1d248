"""`ciyi serve`"""

import ipaddress
import os
import signal
import socket
import sys
from typing import Annotated

import typer

from ciyi.cli import options
from ciyi.cli.terminal import note
from ciyi.errors import CiyiError, require_extra

_SECONDS_TO_FINISH = 30


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Any other opens it to the network, with no login."),
    ] = "127.0.0.1",
    allowed_hosts: Annotated[
        list[str] | None,
        typer.Option(
            "--allow-host", metavar="NAME", help="Answer to this name too, as behind a proxy."
        ),
    ] = None,
    origins: Annotated[
        list[str] | None,
        typer.Option("--allow-origin", metavar="URL", help="Let this site's pages call the API."),
    ] = None,
    model_folder: options.ModelFolder = None,
    lexicons: options.Lexicons = None,
    dictionary: options.Dictionary = None,
    encoder: options.Encoder = None,
    encoding: options.Encoding = None,
) -> None:
    """Serve the HTTP API and the reader page."""
    require_extra("server", "fastapi", "uvicorn")
    import uvicorn

    from ciyi.server.app import make_app
    from ciyi.server.guard import LOOPBACK_NAMES

    model = options.load_model(model_folder, lexicons, encoder, encoding, dictionary)
    if word := next(iter(model.ambiguous), None):
        model.tag(word)  # any download, or failure, comes before the first client
    with _listening(host, port) as listener:
        address, port = listener.getsockname()[:2]
        names = {*LOOPBACK_NAMES, host, address, *map(str.lower, allowed_hosts or [])}
        checks_host = allowed_hosts or ipaddress.ip_address(address).is_loopback
        app = make_app(
            model, names if checks_host else None, [o.rstrip("/") for o in origins or []]
        )
        config = uvicorn.Config(
            app,
            access_log=False,  # a URL can hold the user's word
            log_level="error",
            lifespan="off",
            ws="none",
            server_header=False,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        # uvicorn finishes its requests and then raises the signal again.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: sys.exit(0))
        note(f"Serving http://{f'[{host}]' if ':' in host else host}:{port}/ (Ctrl-C stops)")
        uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise CiyiError(
            f"Can't listen on {host}:{port} ({cause}). Try another --port or --host."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener
