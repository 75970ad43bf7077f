"""The fast encoder's speed, as a ratio to sentence-transformers with MiniLM on the same distinct to-dos.

python benchmarks/fast.py models/fast
"""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from timeit import repeat, timeit

from sentence_transformers import SentenceTransformer

from todolite import Encoder
from todolite.params import MINILM
from todolite.readers.registry import read_todos
from todolite.resources.hub import pretrained_folder
from todolite.starter.todos import TODO_FILES

TODOS, ROUNDS, SINGLES = 5000, 3, 200


def main(folder: Path) -> None:
    rows = (todo for file in TODO_FILES for todo in read_todos(file))
    todos = list({todo.description: todo.list_name for todo in rows}.items())[:TODOS]
    peer, fast = (
        SentenceTransformer(str(pretrained_folder(MINILM, "base")), device="cpu"),
        Encoder.load(folder),
    )
    systems = {
        "sentence-transformers": lambda some: peer.encode(list(map(" [SEP] ".join, some)), batch_size=128),
        "todolite fast": lambda some: fast.encode(*zip(*some, strict=True)),
    }
    size = sum(file.stat().st_size for file in folder.iterdir())
    print(f"{len(todos):,} distinct to-dos; {size / 1e6:.1f} MB")
    compare(systems, todos)
    print("While another process keeps a core busy:")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            compare(systems, todos)
        finally:
            busy.kill()


def compare(systems: dict[str, Callable], todos: list[tuple[str, str]]) -> None:
    times = {
        name: (
            median(timeit(partial(encode, [todo]), number=1) for todo in todos[:SINGLES]),
            median(repeat(partial(encode, todos), "gc.enable()", number=1, repeat=ROUNDS)),
        )
        for name, encode in systems.items()
    }
    for name, (one, many) in times.items():
        peer_one, peer_many = times["sentence-transformers"]
        print(f"{name}: {len(todos) / many:,.0f} to-dos/s ({peer_many / many:.0f}x), ", end="")
        print(f"{1000 * one:.2f} ms for one ({peer_one / one:.0f}x)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
