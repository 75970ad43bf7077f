"""Encoding speed, as a ratio to sentence-transformers on the same base model and the same distinct to-dos.

python benchmarks/encoding.py models/encoder
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from sentence_transformers import SentenceTransformer

from todolite import Encoder
from todolite.readers.registry import read_todos
from todolite.resources.hub import pretrained_folder
from todolite.starter.todos import TODO_FILES

ROUNDS, BULK, SINGLES, SEARCHED = 3, 2000, 100, 1000


def seconds(work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(folder: Path) -> None:
    rows = (todo for file in TODO_FILES for todo in read_todos(file))
    todos = list(dict.fromkeys((todo.description, todo.list_name) for todo in rows))[::2][:BULK]
    base = json.loads((folder / "config.json").read_text())["base"]
    peer = SentenceTransformer(str(pretrained_folder(base, "base")), device="cpu")
    int8, fp32 = (Encoder.load(folder, precision=each, device="cpu") for each in ("int8", "fp32"))
    systems = {
        "sentence-transformers": lambda some: peer.encode(list(map(" [SEP] ".join, some)), batch_size=128),
        "todolite, int8": lambda some: int8.encode(*zip(*some, strict=True)),
        "todolite, fp32": lambda some: fp32.encode(*zip(*some, strict=True)),
    }
    bulk, single = {name: [] for name in systems}, {name: [] for name in systems}
    for _ in range(ROUNDS):
        for name, encode in systems.items():
            single[name] += [seconds(lambda one=todo, run=encode: run([one])) for todo in todos[:SINGLES]]
            bulk[name].append(seconds(lambda run=encode: run(todos)))
    for name in systems:
        many, one = (median(times[name]) for times in (bulk, single))
        peer_many, peer_one = (median(times["sentence-transformers"]) for times in (bulk, single))
        print(f"{name}: {len(todos) / many:,.0f} to-dos/s ({peer_many / many:.1f}x), ", end="")
        print(f"{1000 * one:.1f} ms for one ({peer_one / one:.1f}x)")

    with TemporaryDirectory() as scratch:
        file = Path(scratch, "todos.tsv")
        file.write_text("\n".join(map("\t".join, [("title", "list"), *todos[:SEARCHED]])))
        command = [sys.executable, "-m", "todolite", "search", file, "things to buy", "--model", folder]
        runs = [seconds(lambda: subprocess.run(command, check=True, capture_output=True)) for _ in range(5)]
    print(f"`todolite search` of {SEARCHED:,} to-dos, from start to exit: {median(runs):.2f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
