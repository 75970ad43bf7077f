"""Vikunja: the data.json of its export, whose projects hold their tasks, or the API's tasks or projects."""

from collections.abc import Iterable, Iterator

from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.json_files import Node
from todolite.readers.neighbours import project_names

_MONTHLY = "1"  # The one repeat mode that needs no interval.
_PROJECT_MARKS = ("hex color", "child projects", "namespace id")


def recognises(document: Document) -> bool:
    """Its export holds saved filters too, which have titles but are no to-dos."""
    titled = (each for each in document.objects() if each.has("title"))
    return any(_is_task(each) or _is_project(each) or each.has("filters", "is favorite") for each in titled)


def read(document: Document) -> Iterator[Entry]:
    tasks = list(filter(_is_task, nodes := document.nodes()))
    names = project_names(document, (task.text("project id") for task in tasks), _names)
    yield from (_entry(task, names.get(task.text("project id"), ""), archived=False) for task in tasks)
    for project in _projects(nodes):
        archived = project.flag("is archived")
        yield from (_entry(task, project.text("title"), archived) for task in project.children("tasks"))


def _is_task(node: Node) -> bool:
    is_filed = node.has("project id") or node.has("list id")
    return is_filed and node.has("done") and any(map(node.has, ("repeat after", "percent done", "hex color")))


def _is_project(node: Node) -> bool:
    return any(map(node.has, _PROJECT_MARKS)) and not node.has("done")


def _projects(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        if not _is_task(node):
            yield node
            for key in ("child projects", "projects", "lists"):  # Old versions keep lists in namespaces.
                yield from _projects(node.children(key))


def _names(document: Document) -> Iterator[tuple[str, str]]:
    projects = filter(_is_project, document.objects())
    return ((each.text("id"), each.text("title")) for each in _projects(projects))


def _entry(task: Node, list_name: str, archived: bool) -> Entry:
    has_interval = task.text("repeat after") not in ("", "0") or bool(task.text("repeats rrule"))
    recurring = has_interval or task.text("repeat mode") == _MONTHLY
    parent = task.child("related tasks").name("parenttask") if task.holds("related tasks", dict) else ""
    people = [each.name("name", "username") for each in task.objects("assignees")]
    fields = task.fields | {"priority": task.name("priority").lstrip("0"), "assignees": people}  # 0 is unset.
    entry = Entry(task.text("title"), list_name, task.text("id"), archived or task.flag("done"), recurring)
    return entry._replace(
        created=task.name("created"), parent=parent, tags=task.names("labels"), fields=fields
    )
