"""The server under 32 clients, beside sentence-transformers behind the same server and batcher."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median

import httpx
import psutil
import uvloop
from pages import table_of_rows
from speed import starter_todos
from work import Work

from todolite.core.normalise import DEFAULT_LIST, normalise, normalise_list
from todolite.server.listening import TOKEN
from todolite.starter.todos import TODO_FILES

CLIENTS, SIZES = 32, (1, 32)
ROUNDS, SECONDS = 3, 2
CACHE = 1000  # which fills at once, and has lost each to-do long before it comes round again
PEER, OWN = "sentence-transformers", "todolite"


def serve_peer(folder: Path) -> None:
    from sentence_transformers import SentenceTransformer

    from todolite.resources.hub import pretrained_folder
    from todolite.server.gate import Limits
    from todolite.server.listening import serve
    from todolite.server.served import ServedEncoder

    base = json.loads((folder / "config.json").read_text())["base"]
    model = SentenceTransformer(str(pretrained_folder(base, "base")), device="cpu")

    class Peer(ServedEncoder):
        def encode(self, descriptions, lists):
            todos = zip(descriptions, lists, strict=True)
            texts = [todo[0] if todo[1] == DEFAULT_LIST else " [SEP] ".join(todo) for todo in todos]
            return model.encode(texts, batch_size=128, show_progress_bar=False)

    serve(lambda: Peer(folder, CACHE), "127.0.0.1", 0, Limits(2_000_000, 128))


@contextmanager
def started(*arguments):
    env = {name: value for name, value in os.environ.items() if name != TOKEN}
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True, env=env) as server:
        try:
            server.port = int(re.search(r":(\d+) ", server.stdout.readline())[1])
            yield server
        finally:
            server.terminate()


async def load(port: int, texts, size: int, seconds: float) -> float:
    """Return the to-dos a second. An HTTP library would take a core from the server."""
    start, answered = time.perf_counter(), count()

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        while time.perf_counter() < start + seconds:
            body = json.dumps({"input": [*islice(texts, size)], "model": "any"}).encode()
            head = b"POST /v1/embeddings HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
            writer.write(head % len(body) + body)
            head = await reader.readuntil(b"\r\n\r\n")
            reply = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            if not head.startswith(b"HTTP/1.1 200") or b'"index":%d,' % (size - 1) not in reply:
                raise RuntimeError(f"A request failed: {head + reply[:200]}")
            next(answered)
        writer.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return size * next(answered) / (time.perf_counter() - start)


def measure(work: Work) -> dict[str, dict]:
    """It fails if a request does, or if the cache ever helps."""
    folder, rows = work.models()[OWN], starter_todos(*TODO_FILES)
    todos = [*dict.fromkeys(f"{normalise(text)}\t{normalise_list(name)}" for text, name in rows)]
    commands = {
        PEER: [__file__, folder],
        OWN: ["-m", "todolite", "serve", "--model", folder, "--port", "0", "--cache", str(CACHE)],
    }
    with ExitStack() as stack:
        servers = {name: stack.enter_context(started(*command)) for name, command in commands.items()}
        texts, found = {name: cycle(todos) for name in servers}, {name: {"rates": []} for name in servers}

        def rate(name: str, size: int) -> float:
            return uvloop.run(load(servers[name].port, texts[name], size, SECONDS))

        for name in servers:
            rate(name, 1)  # warms it up
        for size in SIZES:
            rounds = [{name: rate(name, size) for name in servers} for _ in range(ROUNDS)]
            for name in servers:
                found[name]["rates"].append(median(each[name] for each in rounds))
        for name, server in servers.items():
            found[name]["bytes"] = psutil.Process(server.pid).memory_info().rss
            metrics = httpx.get(f"http://127.0.0.1:{server.port}/metrics", trust_env=False).text
            assert "todolite_cache_hits_total 0.0" in metrics
    return found


def server_table(figures: dict) -> str:
    rows = {
        name: {f"{size} a request": f"{rate:,.0f}" for size, rate in zip(SIZES, each["rates"], strict=True)}
        | {"Memory": f"{each['bytes'] / 1e6:,.0f} MB"}
        for name, each in figures["server"].items()
    }
    return table_of_rows(rows, "To-dos a second")


if __name__ == "__main__":
    serve_peer(Path(sys.argv[1]))
