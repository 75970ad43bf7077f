"""The server under 32 clients: its throughput, as a ratio to sentence-transformers on the base model behind
the same server and batcher, and its memory. It fails if a request does, or if the cache ever helps.

python benchmarks/serving.py models/encoder [SECONDS_A_ROUND [SECONDS_FOR_MEMORY]]
"""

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
from statistics import median, quantiles

import httpx
import psutil
import uvloop

from todolite.core.normalise import DEFAULT_LIST, normalise, normalise_list
from todolite.readers.registry import read_todos
from todolite.server.listening import TOKEN
from todolite.starter.todos import TODO_FILES

CLIENTS, ROUNDS, SAMPLES = 32, 3, 5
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
        def compute(self, descriptions, lists):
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


async def load(port: int, texts, size: int, seconds: float) -> tuple[float, list[float]]:
    """To-dos a second, and each request's time. An HTTP library would take a core from the server."""
    start, waits = time.perf_counter(), []

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        while (sent := time.perf_counter()) < start + seconds:
            body = json.dumps({"input": [*islice(texts, size)], "model": "any"}).encode()
            head = b"POST /v1/embeddings HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"
            writer.write(head % len(body) + body)
            head = await reader.readuntil(b"\r\n\r\n")
            reply = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            if not head.startswith(b"HTTP/1.1 200") or b'"index":%d,' % (size - 1) not in reply:
                raise RuntimeError(f"A request failed: {head + reply[:200]}")
            waits.append(time.perf_counter() - sent)
        writer.close()

    await asyncio.gather(*(client() for _ in range(CLIENTS)))
    return size * len(waits) / (time.perf_counter() - start), waits


def main(folder: str, seconds: float = 3, for_memory: float = 20) -> None:
    rows = (todo for file in TODO_FILES for todo in read_todos(file))
    todos = [*dict.fromkeys(f"{normalise(row.description)}\t{normalise_list(row.list_name)}" for row in rows)]
    commands = {
        PEER: [__file__, "--peer", folder],
        OWN: ["-m", "todolite", "serve", "--model", folder, "--port", "0", "--cache", str(CACHE)],
    }
    with ExitStack() as stack:
        servers = {name: stack.enter_context(started(*command)) for name, command in commands.items()}
        texts, requests = {name: cycle(todos) for name in servers}, 0
        for name, server in servers.items():
            uvloop.run(load(server.port, texts[name], 1, seconds / 3))
        for size in (1, 32):
            rates, waits = {name: [] for name in servers}, {name: [] for name in servers}
            for name, server in [*servers.items()] * ROUNDS:
                rate, times = uvloop.run(load(server.port, texts[name], size, seconds))
                rates[name].append(rate)
                waits[name] += times
                requests += len(times)
            for name in servers:
                rate, cuts = median(rates[name]), quantiles(waits[name], n=100, method="inclusive")
                print(f"{size} a request, {name}: {rate:,.0f} to-dos/s ", end="")
                print(f"({rate / median(rates[PEER]):.1f}x), ", end="")
                print(f"median {1000 * cuts[49]:.0f} ms, 99th percentile {1000 * cuts[98]:.0f} ms")

        # These never come round again, so that anything kept for each text would show.
        fresh, sizes = (f"{at} {todo}" for at, todo in zip(count(), cycle(todos))), []
        for _ in range(SAMPLES):
            for size in (1, 32):
                requests += len(uvloop.run(load(servers[OWN].port, fresh, size, for_memory / SAMPLES / 2))[1])
            sizes.append(f"{psutil.Process(servers[OWN].pid).memory_info().rss / 1e6:.0f}")
        print(f"{OWN}'s memory, every {for_memory / SAMPLES:g} s: {', '.join(sizes)} MB")
        for server in servers.values():
            metrics = httpx.get(f"http://127.0.0.1:{server.port}/metrics", trust_env=False).text
            assert "todolite_cache_hits_total 0.0" in metrics
        print(f"{requests:,} requests, none failed, and no hit in the cache")


if __name__ == "__main__":
    if sys.argv[1] == "--peer":
        serve_peer(Path(sys.argv[2]))
    else:
        main(sys.argv[1], *map(float, sys.argv[2:]))
