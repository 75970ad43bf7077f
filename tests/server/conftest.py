import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from todolite.server.app import make_app
from todolite.server.gate import Limits
from todolite.server.listening import listen, make_server
from todolite.server.served import ServedEncoder

MODELS = Path(__file__).parents[1] / "released/8b5a766/project/models"


class Watched(ServedEncoder):
    """It notes its batches, can be held up, and fails on any to-do about poison."""

    def __init__(self, folder, cache):
        super().__init__(folder, cache)
        self.batches, self.free = [], threading.Event()
        self.free.set()

    def encode(self, descriptions, lists):
        self.batches.append(descriptions)
        assert self.free.wait(60)
        if poison := [text for text in descriptions if "poison" in text]:
            raise RuntimeError(poison)
        return super().encode(descriptions, lists)


@contextmanager
def serving(encoder, token, limits):
    with listen("127.0.0.1", 0, has_token=bool(token)) as listener:
        server = make_server(make_app(encoder, token, limits), limits)
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        pool = httpx.Limits(keepalive_expiry=limits.idle / 4)
        with httpx.Client(base_url=url, headers=headers, timeout=60, limits=pool, trust_env=False) as client:
            client.encoder = encoder
            yield client
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def models():
    return MODELS


@pytest.fixture(scope="session")
def api():
    """A client of a loopback server with roomy limits and no token."""
    with serving(Watched(MODELS / "encoder", 1000), None, Limits(16_000_000, 128)) as client:
        yield client


@pytest.fixture(scope="session")
def tight():
    """A client of a server of the fast encoder, with small limits and the token "sesame"."""
    with serving(Watched(MODELS / "fast", 4), "sesame", Limits(1000, 4, upload=1, idle=2)) as client:
        yield client
