"""How quickly to-dos are encoded, added to a live `Todos`, and got through by each command."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import numpy as np
from pages import table_of_rows
from work import Work

from todolite import Encoder, Todos
from todolite.params import MINILM
from todolite.readers.registry import read_todos
from todolite.resources.hub import pretrained_folder
from todolite.starter.facets import FACET_FILES
from todolite.starter.todos import TODO_FILES
from todolite.starter.users.invented import read_users, todos_of
from todolite.starter.users.test import TEST_USERS

PEER = "sentence-transformers with all-MiniLM-L6-v2"
ROUNDS, BULK, SINGLES = 3, 5000, 100
OWNED, CYCLES = 500, 64
FEW, MANY, ON_A_LIST, UNFILED_ONE_IN = 2000, 20_000, 8, 5
JOBS = {
    "`search`": lambda todos: todos.search("things to buy"),
    "`suggest`, for a fifth of them": Todos.suggest,
    "`group --by topic`": lambda todos: todos.group("topic"),
    "`duplicates`": Todos.duplicates,
    "`duplicates --threshold 0.3`": lambda todos: todos.duplicates(0.3),
}

Todo = tuple[str, str]


def seconds(call: Callable, *arguments: object) -> float:
    started = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - started


def starter_todos(*files: Path) -> list[Todo]:
    return [(todo.description, todo.list_name) for file in files for todo in read_todos(file)]


def measure_encoding(work: Work) -> dict[str, dict[str, float]]:
    from sentence_transformers import SentenceTransformer

    def own(folder: Path, **options: str) -> Callable[[list[Todo]], object]:
        encoder = Encoder.load(folder, device="cpu", **options)
        return lambda some: encoder.encode(*zip(*some, strict=True))

    todos, models = list(dict(starter_todos(*TODO_FILES)).items())[:BULK], work.models()
    peer = SentenceTransformer(str(pretrained_folder(MINILM, "the rival")), device="cpu")
    systems = {
        PEER: lambda some: peer.encode(list(map(" [SEP] ".join, some)), batch_size=128),
        "todolite in fp32": own(models["todolite"], precision="fp32"),
        "todolite in int8": own(models["todolite"], precision="int8"),
        "bundled": own(models["bundled"]),
    }
    bulk, single = {name: [] for name in systems}, {name: [] for name in systems}
    for name, encode in [*systems.items()] * ROUNDS:
        single[name] += [seconds(encode, [todo]) for todo in todos[:SINGLES]]
        bulk[name].append(seconds(encode, todos))
    return {name: {"rate": len(todos) / median(bulk[name]), "one": median(single[name])} for name in systems}


def measure_live(work: Work) -> dict[str, float]:
    distinct = list(dict(todos_of(read_users(TEST_USERS))).items())[: OWNED + CYCLES + 1]
    Random(0).shuffle(distinct)
    descriptions, lists = zip(*distinct[:OWNED], strict=True)
    encoder = Encoder.load(work.models()["todolite"])
    again = median(seconds(encoder.encode, descriptions, lists) for _ in range(5))
    todos = Todos(descriptions, lists, ids=range(OWNED), model=encoder)

    def cycle(id: int, text: str, name: str) -> None:
        todos.duplicates_of(text)
        todos.suggest(text, lists_only=True)
        todos.add([text], [name], ids=[id])
        todos.search(text.split()[-1])

    _, *cycles = (seconds(cycle, id, *todo) for id, todo in enumerate(distinct[OWNED:], OWNED))
    return {"the median": median(cycles), "the slowest": max(cycles), f"embedding the {OWNED} again": again}


def measure_growth(work: Work) -> dict[str, list[float]]:
    _, few, many = (_job_times(work.models()["todolite"], each) for each in (100, FEW, MANY))  # one warms up
    return {job: [few[job], many[job]] for job in many}


def encoding_table(figures: dict) -> str:
    found = figures["encoding"]
    rows = {
        name: {
            "To-dos a second": f"{each['rate']:,.0f}",
            "Times as many": f"{each['rate'] / found[PEER]['rate']:.1f}",
            "Milliseconds for one": f"{1000 * each['one']:.2f}",
        }
        for name, each in found.items()
    }
    return table_of_rows(rows)


def live_table(figures: dict) -> str:
    return table_of_rows(
        {"Milliseconds": {name: f"{1000 * each:.1f}" for name, each in figures["live"].items()}}
    )


def growth_table(figures: dict) -> str:
    rows = {
        job: {f"Seconds for {MANY:,} to-dos": f"{many:.1f}", f"Times as long as {FEW:,}": f"{many / few:.1f}"}
        for job, (few, many) in figures["growth"].items()
    }
    return table_of_rows(rows)


def teacher_table(figures: dict) -> str:
    found = figures["teacher"]
    own = {
        "Prompts a second": f"{found['prompts a second']:.0f}",
        "The same best answer as in fp32": f"{found['same best answer as fp32']:.0%}",
        "The same with AVX2 alone": f"{found['same best answer with AVX2']:.0%}",
    }
    plain = {"Prompts a second": format(found["generate's prompts a second"], ".0f")}
    return table_of_rows({"transformers' `generate`, in fp32": plain, "todolite": own})


def _job_times(folder: Path, count: int) -> dict[str, float]:
    texts = [text for text, _ in sorted(_made_up_todos(count), key=lambda todo: todo[1])]
    lists = [
        f"{texts[at - at % ON_A_LIST]} {at // ON_A_LIST}" if at % UNFILED_ONE_IN else None
        for at in range(count)
    ]
    anew = partial(Todos, texts, lists, model=folder)
    times = {"embedding alone": seconds(Encoder.load(folder).encode, texts, lists)}
    return times | {name: seconds(job, anew()) for name, job in JOBS.items()}


def _made_up_todos(count: int) -> list[Todo]:
    """Return distinct to-dos: the starter's, on other lists and with added words."""
    base, random, todos = starter_todos(*TODO_FILES, *FACET_FILES), np.random.default_rng(0), {}
    while len(todos) < count:
        (text, name), (other, other_name) = (base[at] for at in random.integers(len(base), size=2))
        text = text if random.random() < 0.3 else f"{text} {other.split()[-1]}"
        todos[text, name if random.random() < 0.7 else other_name] = None
    return list(todos)
