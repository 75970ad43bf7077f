"""Taskwarrior's export, whose objects are the rows of a table."""

from collections.abc import Iterator

from todolite.readers.states import is_finished
from todolite.readers.tables.column_names import NamedColumns
from todolite.readers.tables.columns import Table, fold
from todolite.readers.todo import Todo

# A recurring task is only a template. Its instances have rows of their own.
_NOT_TASKS = ("deleted", "recurring")


def recognises(table: Table) -> bool:
    return table.has("uuid", "entry", "description")


def read(table: Table, named: NamedColumns) -> Iterator[Todo]:
    # Its "id" is a position on the screen, and 0 for every finished task.
    for row, cells in named.records(table, ["description"], ["project"], ["status"], ids=["uuid"]):
        description, project, user, uuid, status = cells
        if fold(status) not in _NOT_TASKS:
            yield Todo(row, description, project, id=uuid.strip(), user=user, done=is_finished(status))
