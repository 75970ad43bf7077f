"""Google Tasks: Takeout's Tasks.json, or the API's response for one list."""

from collections.abc import Iterator

from todolite.readers.document import Document
from todolite.readers.entries import Entry, parent_title
from todolite.readers.files import file_list
from todolite.readers.states import is_finished
from todolite.readers.todo import DELETED, LeftOut

_ALL_LISTS, _ONE_LIST = "tasks#tasklists", "tasks#tasks"


def recognises(document: Document) -> bool:
    return document.root.holds("kind", str) and document.root.text("kind").lower() in (_ALL_LISTS, _ONE_LIST)


def read(document: Document) -> Iterator[Entry | LeftOut]:
    root = document.root
    for task_list in root.children("items") if root.text("kind").lower() == _ALL_LISTS else [root]:
        name = task_list.text("title") or (file_list(root.path) if task_list is root else "")
        tasks = task_list.children("items")
        titles = {task.text("id"): task.text("title") for task in tasks}
        for task in tasks:
            done, recurring = is_finished(task.text("status")), bool(task.text("task recurrence id"))
            created, parent = task.name("created"), parent_title(task.name("parent"), titles)
            entry = Entry(
                task.text("title"),
                name,
                task.text("id"),
                done,
                recurring,
                created,
                parent,
                fields=task.fields,
            )
            yield DELETED if task.flag("deleted") else entry
