import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

from todolite.corpus.ingest import ingest
from todolite.corpus.public import read_complex_tasks, read_landes, read_latte
from todolite.corpus.selection import rejected_rows, select_todos
from todolite.engine.job import Job
from todolite.params import Params
from todolite.readers.registry import Todo, corpus_files, read_todos
from todolite.resources.public_data import public_file
from todolite.stages.paths import REJECTED, TODOS
from todolite.starter.todos import TODO_FILES

log = logging.getLogger(__name__)


def run(job: Job) -> None:
    settings, store = job.params.ingest, job.store()
    ingest(store, _sources(job.params), settings.max_words, settings.datasets)
    if settings.is_private and TODOS.exists():
        log.warning(
            "Warning: earlier runs may have left text that the privacy filter now drops. When this run ends, "
            "delete work/cache and any stale study in reports/, and run `dvc gc --workspace`."
        )
    job.write(TODOS, *select_todos(store, settings, held_out(job.params)))
    job.write(REJECTED, rejected_rows(store, settings))
    store.add(todos=job.draft(TODOS))
    if settings.files and (mixed_in := store.count("todos WHERE source = 'starter'")):
        log.info("%s of the to-dos are mixed in from the model-written starter corpus", f"{mixed_in:,}")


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
        yield (
            str(file),
            read_todos(file, settings.description_column, settings.list_column, settings.user_column),
        )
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
        for file in TODO_FILES:
            yield "starter", read_todos(file)
