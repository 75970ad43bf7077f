import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from typer.testing import CliRunner

from todolite.cli import app
from todolite.core.errors import TodoliteError
from todolite.server.listening import TOKEN, listen


@pytest.fixture(autouse=True)
def no_token(monkeypatch):
    monkeypatch.delenv(TOKEN, raising=False)


@pytest.fixture
def never_binds(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda address, **_: address)


def refusal(*options):
    with pytest.raises(TodoliteError) as raised:
        CliRunner().invoke(app, ["serve", *map(str, options)], catch_exceptions=False)
    return str(raised.value)


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "0", "192.0.2.1"])
def test_any_address_but_loopback_demands_a_token(never_binds, host):
    assert f"Set {TOKEN}" in refusal("--host", host)
    assert listen(host, 80, has_token=True)[1] == 80


@pytest.mark.parametrize("token", ["", " ", "two words", "caf\u00e9"])
def test_a_token_that_cannot_be_sent_is_refused(never_binds, monkeypatch, token):
    monkeypatch.setenv(TOKEN, token)
    assert f"{TOKEN} is empty, or" in refusal()


def test_a_busy_port_and_a_bad_folder_are_explained(models, tmp_path):
    with listen("127.0.0.1", 0, has_token=False) as busy:
        message = refusal("--model", models / "fast", "--port", busy.getsockname()[1])
    assert "already in use" in message and "another --port" in message
    assert f"{tmp_path} is not an exported encoder" in refusal("--model", tmp_path, "--port", 0)


def test_the_command_finishes_its_requests_on_sigterm_and_logs_no_todo(models):
    command = [sys.executable, "-m", "todolite", "serve", "--model", models / "fast", "--port", "0"]
    env, pipes = os.environ | {TOKEN: "sesame"}, {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=env, text=True, **pipes) as server:
        try:
            url, port = re.search(r"(http://127.0.0.1:(\d+))", server.stdout.readline()).groups()
            assert httpx.post(f"{url}/v1/group?secret", trust_env=False).status_code == 401
            body = '{"todos": [{"description": "secret \u725b\u4e73"}], "query": "\u725b\u4e73"}'.encode()
            head = "POST /v1/search HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer sesame\r\n"
            with socket.create_connection(("127.0.0.1", port), timeout=60) as connection:
                connection.sendall(
                    f"{head}Expect: 100-continue\r\nContent-Length: {len(body)}\r\n\r\n".encode()
                )
                assert b"100 Continue" in connection.recv(100)
                server.terminate()
                with pytest.raises(ConnectionError):
                    for _ in range(600):
                        socket.create_connection(("127.0.0.1", port)).close()
                        time.sleep(0.05)
                connection.sendall(body)
                reply = connection.makefile("rb").read()
            assert reply.startswith(b"HTTP/1.1 200") and b"secret" in reply
            assert (server.communicate(timeout=60)[0], server.returncode) == ("", 0)
        finally:
            server.kill()


STUCK = """
import sys, time
from pathlib import Path
from todolite import Todos
from todolite.server.gate import Limits
from todolite.server.listening import serve
from todolite.server.served import ServedEncoder

Todos.group = lambda *_: print("begun", flush=True) or time.sleep(600)
serve(lambda: ServedEncoder(Path(sys.argv[1]), 0), "127.0.0.1", 0, Limits(1000, 4, grace=1))
"""


def test_a_command_that_outlasts_the_grace_does_not_hold_up_the_exit(models):
    command = [sys.executable, "-c", STUCK, models / "fast"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server, ThreadPoolExecutor() as pool:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            reply = pool.submit(
                httpx.post, f"{url}/v1/group", json={"todos": []}, timeout=60, trust_env=False
            )
            assert server.stdout.readline() == "begun\n"
            server.terminate()
            assert (server.wait(60), reply.result().status_code) == (0, 503)
        finally:
            server.kill()
