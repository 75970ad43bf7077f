"""Wunderlist: the 2017 backup has flat arrays joined by id, and the 2020 export has tasks inside lists."""

from collections.abc import Iterator

from todolite.core.grouping import grouped
from todolite.core.normalise import DEFAULT_LIST
from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.json_files import Node
from todolite.readers.json_lists import are_lists
from todolite.readers.markup import hashtags, without_hashtags


def is_backup(document: Document) -> bool:
    root = document.root
    has_arrays = root.holds("data", dict) and root.child("data").has("lists", "tasks")
    return has_arrays or root.has("exported", "data")


def read_backup(document: Document) -> Iterator[Entry]:
    data = document.root.child("data")
    names = {
        each.text("id"): DEFAULT_LIST if each.text("list_type").lower() == "inbox" else each.text("title")
        for each in data.children("lists")
    }
    subtasks = grouped((subtask.text("task_id"), subtask) for subtask in data.children("subtasks"))
    for task in data.children("tasks"):
        name = names.get(task.text("list_id"), "")
        yield from _with_steps(task, subtasks.pop(task.text("id"), []), name)
    for task_id, parentless in subtasks.items():
        yield from (_entry(each, "")._replace(parent=task_id) for each in parentless)


def is_export(document: Document) -> bool:
    """Other apps nest tasks in lists too, so look for Wunderlist's own keys."""
    lists = [each for each in document.array if isinstance(each, dict) and "title" in each]
    if len(lists) < len(document.array) or not all(isinstance(each.get("tasks"), list) for each in lists):
        return False
    tasks = [task for each in lists for task in each["tasks"]]
    if not all(isinstance(task, dict) and "title" in task for task in tasks):
        return False
    has_marks = any(key in each for each in (*lists, *tasks) for key in ("folder", "createdBy"))
    return has_marks and are_lists(lists)


def read_export(document: Document) -> Iterator[Entry]:
    for task_list in document.nodes():
        for task in task_list.children("tasks"):
            yield from _with_steps(task, task.children("subtasks"), task_list.text("title"))


def _with_steps(task: Node, subtasks: list[Node], list_name: str) -> Iterator[Entry]:
    yield (parent := _entry(task, list_name))
    for step in (_entry(each, list_name) for each in subtasks):
        yield step._replace(created=step.created or parent.created, parent=parent.description)


def _entry(task: Node, list_name: str) -> Entry:
    title, recurring = without_hashtags(task.text("title")), bool(task.text("recurrence_type"))
    entry = Entry(
        title, list_name, task.text("id"), task.flag("completed"), recurring, task.name("created_at")
    )
    return entry._replace(tags=hashtags(task.text("title")), fields=task.fields)
