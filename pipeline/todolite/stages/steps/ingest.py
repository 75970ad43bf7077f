from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from todolite import starter
from todolite.corpus.ingest import ingest
from todolite.corpus.public import read_complex_tasks, read_landes, read_latte
from todolite.corpus.readers import Todo, corpus_files, read_todos
from todolite.hashing import text_hash
from todolite.params import Params
from todolite.resources.public_data import public_file
from todolite.stages.job import Job
from todolite.stages.paths import REJECTED, TODOS


def run(job: Job) -> None:
    todos, rejected = ingest(_sources(job.params), job.params.ingest.max_words)
    dropped = Counter(rejected["reason"].to_pylist())
    excluded = held_out(job.params)
    kept = [description not in excluded for description in todos["description"].to_pylist()]
    todos, dropped["held_out"] = todos.filter(kept), kept.count(False)
    if sample := job.params.ingest.sample:
        hashes = [text_hash(description) for description in todos["description"].to_pylist()]
        dropped["not_sampled"] = max(0, len(todos) - sample)
        todos = todos.take(sorted(sorted(range(len(todos)), key=hashes.__getitem__)[:sample]))
    job.write(TODOS, todos, dropped)
    job.write(REJECTED, rejected)


def held_out(params: Params) -> set[str]:
    texts: set[str] = set()
    if "ms-latte" in params.ingest.hold_out:
        tasks = read_latte(public_file("ms-latte", params.data.folder))
        texts.update(task.description for task in tasks if task.part != "train")
    if "landes" in params.ingest.hold_out:
        texts.update(text for text, _ in read_landes(public_file("landes", params.data.folder)))
    return texts


def _sources(params: Params) -> Iterator[tuple[str, Iterable[Todo]]]:
    settings, folder = params.ingest, params.data.folder
    for file in (file for name in settings.files for file in corpus_files(Path(name))):
        yield str(file), read_todos(file, settings.description_column, settings.list_column)
    if "ms-latte" in settings.datasets:
        tasks = enumerate(read_latte(public_file("ms-latte", folder)), 1)
        yield (
            "ms-latte",
            [Todo(row, task.description, task.list_name) for row, task in tasks if task.part == "train"],
        )
    if "complex-tasks" in settings.datasets:
        plans = enumerate(read_complex_tasks(public_file("complex-tasks", folder)), 1)
        yield "complex-tasks", [Todo(row, text) for row, (task, steps) in plans for text in (task, *steps)]
    if "starter" in settings.datasets:
        for file in corpus_files(starter.TODOS):
            yield "starter", read_todos(file)
