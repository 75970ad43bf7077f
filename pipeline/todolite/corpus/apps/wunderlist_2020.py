"""Wunderlist's 2020 export: an array of lists with their tasks inside."""

from collections.abc import Iterable, Iterator

from todolite.corpus.apps.wunderlist_2017 import task_entry
from todolite.corpus.columns import fold
from todolite.corpus.json_files import Node
from todolite.corpus.todo import Entry


def recognises(array: list[object]) -> bool:
    values = (item for each in array if isinstance(each, dict) for item in each.items())
    return any(isinstance(value, list) and fold(key) == "tasks" for key, value in values)


def read(lists: Iterable[Node]) -> Iterator[Entry]:
    for task_list in lists:
        name = task_list.text("title")
        for task in task_list.children("tasks"):
            yield from (task_entry(each, name) for each in [task, *task.children("subtasks")])
