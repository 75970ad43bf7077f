"""Listen, and serve until a signal comes."""

import asyncio
import gc
import logging
import os
import re
import signal
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from typing import NoReturn

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from todolite.core.errors import TodoliteError
from todolite.server.app import make_app
from todolite.server.gate import Gate, Limits
from todolite.server.running import CLIENT_LOGS
from todolite.server.served import ServedEncoder

TOKEN = "TODOLITE_SERVER_TOKEN"
MAX_HEAD = 65_536  # bytes


def serve(load: Callable[[], ServedEncoder], host: str, port: int, limits: Limits) -> NoReturn:
    token = _token()
    with listen(host, port, has_token=bool(token)) as listener:
        server = make_server(make_app(load(), token, limits), limits)
        _settle()
        for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again, to die of it, once it is done
            signal.signal(stop, server.handle_exit)
        address, port = listener.getsockname()[:2]
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        print(f"Serving on {url} (docs at /docs)", flush=True)
        server.run([listener])
    os._exit(0)  # an ordinary exit would wait for the threads of abandoned commands


def listen(host: str, port: int, has_token: bool) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not has_token and not ip_address(address[0]).is_loopback:
            raise TodoliteError(
                f"Other machines could reach {host}. Set {TOKEN} to a secret that clients must send, "
                "or leave out --host."
            )
        return socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        raise TodoliteError(
            f"Cannot listen on port {port} of {host!r}: {error}. Choose another --port or --host."
        ) from error


def make_server(app: Gate, limits: Limits) -> uvicorn.Server:
    class Impatient(H11Protocol):
        """uvicorn itself closes only a connection that has had a reply, and then sends nothing at all."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._timer = self.loop.call_later(limits.upload, self._drop_if_idle)

        def on_response_complete(self) -> None:
            self._timer.cancel()
            self._timer = self.loop.call_later(limits.idle, self._drop_if_idle)
            super().on_response_complete()

        def connection_lost(self, exc: Exception | None) -> None:
            self._timer.cancel()
            super().connection_lost(exc)

        def _drop_if_idle(self) -> None:
            if self.cycle is None or self.cycle.response_complete:
                self.transport.abort()  # `close` would wait for a client that does not read

    config = uvicorn.Config(
        app,
        loop="uvloop",
        http=Impatient,  # httptools drops the body of a request that offers HTTP/2
        h11_max_incomplete_event_size=MAX_HEAD,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,  # a client could put a to-do in the address
        proxy_headers=False,
        timeout_keep_alive=limits.idle,
        timeout_graceful_shutdown=limits.grace,
    )
    return uvicorn.Server(config)


def _token() -> str | None:
    if TOKEN not in os.environ:
        return None
    if not re.fullmatch("[!-~]+", token := os.environ[TOKEN].strip()):
        raise TodoliteError(f"{TOKEN} is empty, or has spaces or non-ASCII letters. Change it, or unset it.")
    return token


def _settle() -> None:
    """Set the process up for a long life."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)  # it warns of each offer of HTTP/2
    for each in CLIENT_LOGS:
        each.propagate = False
    sys.setswitchinterval(0.001)  # the encoder and the event loop each need the GIL often and briefly
    gc.freeze()
    gc.set_threshold(5000)  # a failed request leaves its body in a cycle, so collect more than a command does
