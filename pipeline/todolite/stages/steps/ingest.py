import logging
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

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    settings = job.params.ingest
    todos, rejected = ingest(_sources(job.params), settings.max_words)
    dropped = Counter(rejected["reason"].to_pylist())
    excluded = held_out(job.params)
    kept = [description not in excluded for description in todos["description"].to_pylist()]
    todos, dropped["held_out"] = todos.filter(kept), kept.count(False)
    if sample := settings.sample:
        # The user's own to-dos come first.
        ranks = [
            (row["source"] in settings.datasets, text_hash(row["description"])) for row in todos.to_pylist()
        ]
        dropped["not_sampled"] = max(0, len(todos) - sample)
        todos = todos.take(sorted(sorted(range(len(todos)), key=ranks.__getitem__)[:sample]))
    if settings.files and (mixed_in := todos["source"].to_pylist().count("starter")):
        log.info("%s of the to-dos are mixed in from the model-written starter corpus", f"{mixed_in:,}")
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
