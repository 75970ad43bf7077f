"""Listen, and serve until a signal comes."""

import gc
import logging
import os
import re
import signal
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address

import uvicorn

from todolite.core.errors import TodoliteError
from todolite.server.app import make_app
from todolite.server.gate import Gate, Limits
from todolite.server.protocol import BoundedProtocol
from todolite.server.served import ServedEncoder

TOKEN = "TODOLITE_SERVER_TOKEN"
GRACE, KEEP_ALIVE = 60, 75  # seconds; the second outlasts the idle connections of most clients and proxies


def serve(load: Callable[[], ServedEncoder], host: str, port: int, limits: Limits) -> None:
    token = _token()
    with listen(host, port, has_token=bool(token)) as listener:
        server = make_server(make_app(load(), token, limits))
        _settle()
        for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again, to die of it, once it is done
            signal.signal(stop, server.handle_exit)
        address, port = listener.getsockname()[:2]
        url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        print(f"Serving on {url} (docs at /docs)", flush=True)
        server.run([listener])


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


def make_server(app: Gate) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        loop="uvloop",
        http=BoundedProtocol,
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,  # a client could put a to-do in the address
        proxy_headers=False,
        timeout_keep_alive=KEEP_ALIVE,
        timeout_graceful_shutdown=GRACE,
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
    logging.getLogger("todolite.todos").setLevel(logging.ERROR)  # its advice would come with every request
    sys.setswitchinterval(0.001)  # the encoder and the event loop each need the GIL often and briefly
    gc.freeze()
    gc.set_threshold(5000)  # a failed request leaves its body in a cycle, so collect more than a command does
