"""Todoist CSV: one file for each project."""

from collections.abc import Iterator

from todolite.readers.list_names import table_list
from todolite.readers.markup import without_at_tags, without_formatting
from todolite.readers.tables.column_names import LIST_NAMES, NamedColumns
from todolite.readers.tables.columns import Table, fold
from todolite.readers.todo import Todo

_NOT_TASKS = ("section", "note", "projectnote", "meta")


def recognises(table: Table) -> bool:
    return table.has("type", "content", "indent") or list(map(fold, table.columns[:2])) == ["type", "content"]


def read(table: Table, named: NamedColumns) -> Iterator[Todo]:
    project = table_list(table)
    for row, (text, list_name, user, todo_id, kind) in named.records(
        table, ["content"], LIST_NAMES, ["type"]
    ):
        if fold(kind) not in _NOT_TASKS:
            # A leading star only hides the task's checkbox.
            text = without_at_tags(without_formatting(text)).removeprefix("* ")
            yield Todo(row, text, list_name or project, id=todo_id.strip(), user=user)
