"""Microsoft To Do, as saved responses of the Graph API."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from todolite.core.normalise import DEFAULT_LIST
from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.files import file_list
from todolite.readers.json_files import Node
from todolite.readers.markup import hashtags, without_hashtags
from todolite.readers.neighbours import list_names
from todolite.readers.states import is_finished
from todolite.readers.tables.column_names import DONE_NAMES, PLAIN_LIST_NAMES

_MARKS = ("checklistItems", "isReminderOn", "wellknownListName")
_OTHERS_KEYS = (*DONE_NAMES, "category", "project")
_LIST_ID = re.compile(r"/lists\('([^']*)'\)")


def recognises(document: Document) -> bool:
    if document.root.holds("value", list) or document.root.has("value", "@odata.context"):
        # Every OData service answers so, but Graph's tasks have none of these keys.
        return not any(each.has(key) for each in document.objects("value") for key in _OTHERS_KEYS)
    # Scripts often save the array alone. One that adds each task's list has made a table of its own.
    tasks = document.objects()
    is_marked = any(each.has(mark) for each in tasks for mark in _MARKS)
    return is_marked and not any(each.has(name) for each in tasks for name in PLAIN_LIST_NAMES)


def read(document: Document) -> Iterator[Entry]:
    items = document.nodes("value")
    name = "" if all(map(_is_list, items)) else _name_of_own_list(document.root)
    for item in items:
        if not _is_list(item):
            yield from _entries(item, name)
        for task in item.children("tasks"):  # Only there when the request expanded them.
            yield from _entries(task, _list_name(item))


def _entries(task: Node, list_name: str) -> Iterator[Entry]:
    done = is_finished(task.text("status")) or task.text("percentComplete") == "100"  # Planner's own.
    recurring = task.holds("recurrence", dict)
    title, created = without_hashtags(task.text("title")), task.name("createdDateTime")
    tags = [*task.names("categories"), *hashtags(task.text("title"))]
    yield Entry(title, list_name, task.text("id"), done, recurring, created, tags=tags, fields=task.fields)
    for step in task.children("checklistItems"):
        text, added = step.text("displayName"), step.name("createdDateTime") or created
        entry = Entry(without_hashtags(text), list_name, step.text("id"), step.flag("isChecked"), recurring)
        yield entry._replace(created=added, parent=title, tags=hashtags(text))


def _is_list(item: Node) -> bool:
    return item.has("displayName") and not item.has("title")


def _list_name(task_list: Node) -> str:
    is_default = task_list.text("wellknownListName").lower() == "defaultlist"
    return DEFAULT_LIST if is_default else task_list.text("displayName")


def _name_of_own_list(response: Node) -> str:
    """Tasks don't name their list, so look its id up in a lists response in the same folder."""
    path = response.path
    in_context = _LIST_ID.search(unquote(response.text("@odata.context")))
    list_id = in_context[1] if in_context else path.stem
    return list_names(path, _lists).get(list_id) or file_list(path)


def _lists(document: Document) -> Iterator[tuple[str, str]]:
    return ((each.text("id"), _list_name(each)) for each in document.nodes("value") if _is_list(each))
