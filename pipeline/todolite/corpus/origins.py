"""The rows of each file and data set that params.yaml names."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from todolite.corpus.public import latte_tasks, read_complex_tasks
from todolite.params import Params
from todolite.readers.registry import corpus_files, read_todos
from todolite.readers.todo import Todo
from todolite.resources.public_data import public_file
from todolite.starter.todos import TODO_FILES


def corpus_rows(params: Params) -> Iterator[tuple[str, Iterable[Todo]]]:
    settings, columns = params.ingest, params.ingest.columns
    for file in (file for name in settings.files for file in corpus_files(Path(name), *columns)):
        yield str(file), read_todos(file, *columns)
    if "ms-latte" in settings.datasets:
        tasks = [(row, task) for row, task in enumerate(latte_tasks(params), 1) if task.part == "train"]
        yield "ms-latte", [Todo(row, task.description, task.list_name) for row, task in tasks]
    if "complex-tasks" in settings.datasets:
        plans = enumerate(read_complex_tasks(public_file("complex-tasks", params.data.folder)), 1)
        yield "complex-tasks", [Todo(row, text) for row, (task, steps) in plans for text in (task, *steps)]
    if "starter" in settings.datasets:
        yield from (("starter", read_todos(file)) for file in TODO_FILES)
