"""Wunderlist's 2017 backup: flat arrays joined by id."""

from collections.abc import Iterator

from todolite.core.normalise import DEFAULT_LIST
from todolite.readers.document import Document
from todolite.readers.json_files import Node
from todolite.readers.markup import without_hashtags
from todolite.readers.todo import Entry


def recognises(document: Document) -> bool:
    root = document.root
    has_arrays = root.holds("data", dict) and root.child("data").has("lists", "tasks")
    return has_arrays or root.has("exported", "data")


def read(document: Document) -> Iterator[Entry]:
    data = document.root.child("data")
    names = {
        each.text("id"): DEFAULT_LIST if each.text("list_type").lower() == "inbox" else each.text("title")
        for each in data.children("lists")
    }
    subtasks: dict[str, list[Node]] = {}
    for subtask in data.children("subtasks"):
        subtasks.setdefault(subtask.text("task_id"), []).append(subtask)
    for task in data.children("tasks"):
        name = names.get(task.text("list_id"), "")
        yield from (task_entry(each, name) for each in [task, *subtasks.pop(task.text("id"), [])])
    for parentless in subtasks.values():
        yield from (task_entry(each, "") for each in parentless)


def task_entry(task: Node, list_name: str) -> Entry:
    return Entry(without_hashtags(task.text("title")), list_name, task.text("id"), task.flag("completed"))
