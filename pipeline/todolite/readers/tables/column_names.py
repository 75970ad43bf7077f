"""The usual names of a to-do table's columns, and the names that a user gives in their place."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from todolite.readers.tables.columns import FRAME_PATH, Table, fold

# In order of preference. "description" is last: beside a title, it is the long note.
DESCRIPTION_NAMES = (
    *("title", "task title", "task name", "task", "todo", "todo title", "content", "task content"),
    *("subject", "betreff", "summary", "card name", "item name", "name", "text", "item", "tasks", "todos"),
    *("task description", "description"),
)
PLAIN_LIST_NAMES = ("list", "list name", "list title", "task list", "todo list")
LIST_NAMES = (
    *PLAIN_LIST_NAMES,
    *("project", "project name", "projects", "category", "categories", "folder", "folder name"),
)
USER_NAMES = ("user", "user id", "owner id", "account id")
ID_NAMES = ("task id", "todo id", "id", "uuid", "uid")
COUNT_NAMES = ("count",)
STATUS_NAMES = ("status", "state")
DONE_NAMES = (
    *("done", "done?", "is done", "completed", "completed?", "is completed", "complete", "checked"),
    *("completed at", "completed on", "completed date", "date completed", "completion date"),
)

DESCRIPTION_SETTING = "--description-column, or ingest.description_column in params.yaml"
_SETTINGS = {
    "description": DESCRIPTION_SETTING,
    "list": "--list-column, or ingest.list_column in params.yaml",
    "user": "--user-column",
}

log = logging.getLogger(__name__)


def setting(table: Table, role: str) -> str:
    """Say where the description, list or user column of this table is named."""
    return f"the argument {role}_column" if table.path == FRAME_PATH else _SETTINGS[role]


class NamedColumns(NamedTuple):
    description: str | None = None
    list_name: str | None = None
    user: str | None = None

    @property
    def header_keys(self) -> Sequence[str]:
        return [self.description] if self.description else DESCRIPTION_NAMES

    def records(
        self,
        table: Table,
        descriptions: Sequence[str],
        lists: Sequence[str],
        *extras: Sequence[str],
        ids: Sequence[str] = ID_NAMES,
    ) -> Iterator[tuple[int, list[str]]]:
        """Yield each row's number with its description, list, user, id and `extras`."""
        description_at = self._find(table, descriptions, self.description, "description")
        if description_at is None:
            raise table.missing(
                "recognisable description column",
                f"Name it with {setting(table, 'description')}, or add a header such as 'title,list'.",
            )
        needed = [description_at, self._find(table, lists, self.list_name, "list")]
        user_at = self._find(table, USER_NAMES, self.user, "user")
        others = [self._find(table, ids), *map(table.find, extras)]
        if self.user:
            return table.records([*needed, user_at], others)
        return table.records(needed, [user_at, *others])

    def warn_unused(self, path: Path) -> None:
        if names := ", ".join(f"'{name}'" for name in self if name):
            log.warning("%s is not a table, so it is read without the column %s.", path, names)

    def _find(
        self, table: Table, usual: Sequence[str], name: str | None = None, role: str = ""
    ) -> int | None:
        if not name:
            taken = {fold(each) for each in self if each}
            return table.find(each for each in usual if fold(each) not in taken)
        if (position := table.find([name])) is None:
            raise table.missing(f"column '{name}'", f"Correct {setting(table, role)}.")
        return position
