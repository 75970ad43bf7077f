"""Warn where a table's columns may not mean what their names suggest."""

import logging

from todolite.readers.tables.column_names import DESCRIPTION_NAMES, USER_NAMES, NamedColumns, setting
from todolite.readers.tables.columns import Table, fold

_WEAK_NAMES = ("name", "text", "item")  # A name can be a person's, and an item a number.
_PERSON_NAMES = ("username", "owner", "owner name", "assignee", "assignees", "assigned to", "responsible")

log = logging.getLogger(__name__)


def warn_of_doubts(table: Table, named: NamedColumns) -> None:
    taken = {fold(name) for name in named if name}
    free = {fold(column): column.strip() for column in table.columns if fold(column) not in taken}
    titles, users, people = (
        [free[key] for key in map(fold, names) if key in free]
        for names in (DESCRIPTION_NAMES, USER_NAMES, _PERSON_NAMES)
    )
    if not named.description and len(titles) > 1 and fold(titles[0]) in _WEAK_NAMES:
        message = "%s: to-dos are read from '%s', not '%s'. To choose, name the column with %s."
        log.warning(message, table, *titles[:2], setting(table, "description"))
    if people and not (named.user or users):
        message = "%s: '%s' is not read as the user. To keep people apart in a command, give %s."
        log.warning(message, table, people[0], setting(table, "user"))
