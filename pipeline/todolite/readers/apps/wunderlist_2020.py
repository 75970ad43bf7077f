"""Wunderlist's 2020 export: an array of lists with their tasks inside."""

from collections.abc import Iterator

from todolite.readers.apps.wunderlist_2017 import task_entry
from todolite.readers.document import Document
from todolite.readers.json_files import Node
from todolite.readers.json_lists import are_lists
from todolite.readers.todo import Entry


def recognises(document: Document) -> bool:
    """Other apps nest tasks in lists too, so look for Wunderlist's own keys."""
    lists = [each for each in document.array if isinstance(each, dict) and "title" in each]
    if len(lists) < len(document.array) or not all(isinstance(each.get("tasks"), list) for each in lists):
        return False
    tasks = [task for each in lists for task in each["tasks"]]
    if not all(isinstance(task, dict) and "title" in task for task in tasks):
        return False
    has_marks = any(key in each for each in (*lists, *tasks) for key in ("folder", "createdBy"))
    return has_marks and are_lists(lists)


def read(document: Document) -> Iterator[Entry]:
    for at, each in enumerate(document.array):
        task_list = Node(document.path, each, f"[{at}]")
        name = task_list.text("title")
        for task in task_list.children("tasks"):
            yield from (task_entry(each, name) for each in [task, *task.children("subtasks")])
