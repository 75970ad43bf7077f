"""A million rows of one user: the memory of `embed`, and the time and recall of the duplicates' index.

python benchmarks/million.py models/encoder [DISTINCT]

The rows are the starter's to-dos on other lists and with added words, each repeated to make up the million.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow.parquet as pq

from todolite.readers.registry import read_todos
from todolite.starter.facets import FACET_FILES
from todolite.starter.todos import TODO_FILES
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.duplicates.find import MIN_COSINE, THRESHOLD, confident_pairs
from todolite.todos.duplicates.neighbours import close_pairs, nearest

ROWS, QUERIES = 1_000_000, 2000


def distinct_todos(count: int) -> list[tuple[str, str]]:
    files = [*TODO_FILES, *FACET_FILES]
    base = [(todo.description, todo.list_name) for file in files for todo in read_todos(file)]
    random, todos = np.random.default_rng(0), {}
    while len(todos) < count:
        (text, name), (other, other_name) = (base[at] for at in random.integers(len(base), size=2))
        text = text if random.random() < 0.3 else f"{text} {other.split()[-1]}"
        todos[text, name if random.random() < 0.7 else other_name] = None
    return list(todos)


def main(folder: Path, count: int) -> None:
    todos, repeats = distinct_todos(count), ROWS // count
    with TemporaryDirectory() as scratch:
        source, target = Path(scratch, "todos.tsv"), Path(scratch, "vectors.parquet")
        source.write_text("title\tlist\n" + "".join(f"{text}\t{name}\n" * repeats for text, name in todos))
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "todolite", "embed", source, "-o", target, "--model", folder], check=True
        )
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1e6
        print(f"embed: {time.perf_counter() - start:.0f} s, {peak:.2f} GB at its peak")
        batches = pq.ParquetFile(target).iter_batches(1000 * repeats, columns=["embedding"])
        vectors = np.vstack(
            [each[0].flatten().to_numpy().reshape(len(each), -1)[::repeats].copy() for each in batches]
        )

    model, start = CalibratedEncoder.load(folder), time.perf_counter()
    meanings = model.meanings(vectors)
    candidates = close_pairs(meanings, MIN_COSINE)
    indexed = time.perf_counter() - start
    found = {pair[:2] for pair in confident_pairs(model, todos, vectors, candidates, THRESHOLD)}
    print(f"index: {indexed:.0f} s; {len(found):,} duplicates after {time.perf_counter() - start:.0f} s")

    start, exact = time.perf_counter(), set()
    for rows in np.random.default_rng(0).permutation(count)[:QUERIES].reshape(-1, 100):
        cosines = meanings[rows] @ meanings.T
        for row, own, others in zip(rows.tolist(), cosines, nearest(cosines).tolist(), strict=True):
            exact |= {(min(row, at), max(row, at)) for at in others if at != row and own[at] >= MIN_COSINE}
    projected = (time.perf_counter() - start) * count / QUERIES
    real = {pair[:2] for pair in confident_pairs(model, todos, vectors, np.array(list(exact)), THRESHOLD)}
    print(f"exact search would take {projected / indexed:.1f}x as long, projected from {QUERIES:,} to-dos")
    print(f"recall of its neighbours: {len(exact & set(map(tuple, candidates.tolist()))) / len(exact):.3f}")
    print(f"recall of its {len(real):,} duplicates: {len(real & found) / len(real):.3f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else ROWS)
