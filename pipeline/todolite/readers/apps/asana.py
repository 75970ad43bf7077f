"""Asana's JSON: a project's export, or the API's tasks."""

from collections.abc import Iterable, Iterator

from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.json_files import Node


def recognises(document: Document) -> bool:
    return any(each.has("gid", "name") for each in document.objects("data"))


def read(document: Document) -> Iterator[Entry]:
    return _entries(document.nodes("data"), "")


def _entries(tasks: Iterable[Node], parent_list: str, parent: str = "") -> Iterator[Entry]:
    for task in tasks:
        projects = (
            *task.children("projects"),
            *(each.child("project") for each in task.children("memberships")),
        )
        name = next(filter(None, (project.text("name") for project in projects)), parent_list)
        is_task = task.text("resource type").lower() in ("", "task")
        if is_task and task.text("resource subtype").lower() != "section":
            done = task.flag("completed") or task.flag("completed at")
            custom = {each.name("name"): each.name("display value") for each in task.objects("custom fields")}
            yield Entry(
                task.text("name"),
                name,
                task.text("gid"),
                done,
                created=task.name("created at"),
                parent=parent or task.name("parent"),
                tags=task.names("tags"),
                fields=custom | task.fields,
            )
        yield from _entries(task.children("subtasks"), name, task.text("name"))
