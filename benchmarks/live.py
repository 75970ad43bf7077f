"""The cost of one new to-do to an owner of 500, as a share of embedding the 500 again in the same run.

python benchmarks/live.py models/encoder
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

from todolite import Encoder, Todos
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.test import TEST_USERS

TODOS, CYCLES, ROUNDS = 500, 64, 5


def main(folder: Path) -> None:
    distinct = list(dict(todos_of(read_users(TEST_USERS))).items())[: TODOS + CYCLES + 1]
    Random(0).shuffle(distinct)
    descriptions, lists = zip(*distinct[:TODOS], strict=True)
    encoder = Encoder.load(folder)
    again = median(seconds(partial(encoder.encode, descriptions, lists)) for _ in range(ROUNDS))
    todos, times = Todos(descriptions, lists, ids=range(TODOS), model=encoder), defaultdict(list)
    for id, (text, name) in enumerate(distinct[TODOS:], TODOS):
        steps = {
            "duplicates_of": partial(todos.duplicates_of, text),
            "suggest(lists_only=True)": partial(todos.suggest, text, lists_only=True),
            "add": partial(todos.add, [text], [name], ids=[id]),
            "search": partial(todos.search, text.split()[-1]),
        }
        for step, call in steps.items():
            times[step].append(seconds(call))
    first, *cycles = map(sum, zip(*times.values(), strict=True))
    print(f"Embedding {TODOS} to-dos on {len(set(lists))} lists again: {1000 * again:.0f} ms")
    print(f"The first cycle, which embeds them: {1000 * first:.0f} ms")
    for step, each in times.items():
        print(f"{step}: {1000 * median(each):.1f} ms")
    for name, average in {"median": median, "mean": mean, "slowest": max}.items():
        print(f"The {name} of {len(cycles)} cycles: {1000 * average(cycles):.1f} ms", end=", ")
        print(f"{average(cycles) / again:.3f} of embedding again")
    edits = []
    for id, text in enumerate(descriptions[:ROUNDS]):
        todos.update([id], [f"{text} again"])
        edits.append(seconds(partial(todos.suggest, text, lists_only=True)))
    print(f"suggest(lists_only=True) after an old to-do is updated: {1000 * median(edits):.1f} ms")
    whole = median(seconds(partial(todos.suggest, text)) for text, _ in distinct[TODOS:])
    print(f"suggest in full: {1000 * whole:.1f} ms")


def seconds(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


if __name__ == "__main__":
    main(Path(sys.argv[1]))
