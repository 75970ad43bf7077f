"""Taskwarrior's export, whose objects are the rows of a table."""

from collections.abc import Iterator

from todolite.readers.document import Document
from todolite.readers.states import is_finished
from todolite.readers.tables.columns import fold
from todolite.readers.todo import Todo

# A recurring task is only a template. Its instances have rows of their own.
_NOT_TASKS = ("deleted", "recurring")


def recognises(document: Document) -> bool:
    return document.table.has("uuid", "entry", "description")


def read(document: Document) -> Iterator[Todo]:
    # Its "id" is a position on the screen, and 0 for every finished task.
    for row, cells in document.records(["description"], ["project"], ["status"], ids=["uuid"]):
        description, project, user, uuid, status = cells
        if fold(status) not in _NOT_TASKS:
            yield Todo(row, description, project, id=uuid.strip(), user=user, done=is_finished(status))
