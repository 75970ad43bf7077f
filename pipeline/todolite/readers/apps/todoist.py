"""Todoist's JSON: a sync response, or the API's tasks or projects."""

from collections.abc import Iterator

from todolite.readers.document import Document
from todolite.readers.entries import Entry, parent_title
from todolite.readers.json_files import Node
from todolite.readers.markup import todoist_labels, todoist_words
from todolite.readers.neighbours import project_names
from todolite.readers.states import says_every
from todolite.readers.tables.column_names import LIST_NAMES
from todolite.readers.todo import DELETED, LeftOut

_KEYS = ("items", "results", "tasks")
_TASK_MARKS = ("checked", "is completed", "child order", "section id", "task id")
_PROJECT_MARKS = ("view style", "inbox project", "is inbox project")


def recognises(document: Document) -> bool:
    marked = any(_is_task(each) or _is_project(each) for each in document.objects(*_KEYS))
    return marked or document.root.has("full sync") or document.root.has("sync token", "projects")


def read(document: Document) -> Iterator[Entry | LeftOut]:
    tasks = [each for each in document.nodes(*_KEYS) if not _is_project(each)]
    names = project_names(document, (task.text("project id") for task in tasks), _projects)
    titles = {_id(task): todoist_words(task.text("content")) for task in tasks}
    labels = {label.name("id"): label.name("name") for label in document.root.objects("labels")}
    for task in tasks:
        due = task.child("due")
        done = any(map(task.flag, ("checked", "is completed", "completed", "completed at", "completed date")))
        recurring = due.flag("is recurring") or due.flag("recurring") or says_every(task.text("date string"))
        content, name = task.text("content"), names.get(task.text("project id"), "")
        created = task.name("added at", "created at", "date added", "created")
        parent = parent_title(task.name("parent id", "parent"), titles)
        tags = [*(labels.get(each, each) for each in task.names("labels")), *todoist_labels(content)]
        fields = task.fields | {
            "duration": _minutes(task.child("duration")) if task.holds("duration", dict) else ""
        }
        entry = Entry(todoist_words(content), name, _id(task), done, recurring, created, parent, tags, fields)
        yield DELETED if task.flag("is deleted") else entry


def _id(task: Node) -> str:
    return task.text("task id") or task.text("id")


def _minutes(duration: Node) -> str:
    amount = duration.name("amount")
    return str(int(amount) * 24 * 60) if duration.name("unit") == "day" and amount.isdecimal() else amount


def _is_task(node: Node) -> bool:
    # A comment is posted, and a script that adds each task's list has made a table of its own.
    is_other = any(map(node.has, ("posted at", *LIST_NAMES)))
    return node.has("content", "project id") and any(map(node.has, _TASK_MARKS)) and not is_other


def _is_project(node: Node) -> bool:
    return node.has("name") and any(map(node.has, _PROJECT_MARKS))


def _projects(document: Document) -> Iterator[tuple[str, str]]:
    root = document.root
    # The response for completed tasks keys its projects by id.
    own = root.child("projects").members() if root.holds("projects", dict) else root.children("projects")
    for project in (*own, *filter(_is_project, document.objects(*_KEYS))):
        yield project.text("id"), project.text("name")
