"""Read the to-dos of a table, whether an app wrote it or a person did."""

import logging
import re
from collections.abc import Iterator, Sequence

from todolite.readers.apps import outlook, taskwarrior, ticktick, todoist
from todolite.readers.files import NoTodosError
from todolite.readers.list_names import sheet_list
from todolite.readers.states import is_finished, is_ticked
from todolite.readers.tables.column_doubts import warn_of_doubts
from todolite.readers.tables.column_names import (
    COUNT_NAMES,
    DESCRIPTION_NAMES,
    DONE_NAMES,
    LIST_NAMES,
    STATUS_NAMES,
    NamedColumns,
)
from todolite.readers.tables.columns import Table, fold
from todolite.readers.tables.header import TOTAL_LABELS
from todolite.readers.todo import Todo

_APPS = (todoist, ticktick, outlook, taskwarrior)

_ARCHIVED_NAMES = ("archived", "is archived")
_DELETED_NAMES = ("deleted", "is deleted")

# "3.0" is how data frames write 3; "3.000" could be three thousand.
_COUNT = re.compile(r"0*([1-9][0-9]{0,11})(?:[.,]00?)?")

log = logging.getLogger(__name__)


def is_app_table(table: Table) -> bool:
    return any(app.recognises(table) for app in _APPS)


def read_tables(tables: Sequence[Table], named: NamedColumns) -> Iterator[Todo]:
    for table in tables:
        read = next((app.read for app in _APPS if app.recognises(table)), _read_any)
        try:
            yield from read(table, named)
        except NoTodosError:
            if len(tables) == 1:
                raise
            log.warning("%s is skipped: it has a header but no rows.", table)


def _read_any(table: Table, named: NamedColumns) -> Iterator[Todo]:
    extras = COUNT_NAMES, STATUS_NAMES, DONE_NAMES, _ARCHIVED_NAMES, _DELETED_NAMES
    default_list = "" if named.list_name or any(map(table.has, LIST_NAMES)) else sheet_list(table)
    total, can_sum = 0, True
    for row, cells in named.records(table, DESCRIPTION_NAMES, LIST_NAMES, *extras):
        description, list_name, user, todo_id, count, status, ticked, archived, deleted = cells
        repeats, fault = _repeats(table, row, count) if count else (1, "")
        if count and (repeats == total or not can_sum) and description.strip().lower() in TOTAL_LABELS:
            continue  # A spreadsheet's sum of the rows above.
        total, can_sum = total + repeats, can_sum and not fault
        if not (is_ticked(deleted) or fold(status) == "deleted"):
            done = is_finished(status) or is_ticked(ticked) or is_ticked(archived)
            yield Todo(
                row, description, list_name or default_list, repeats, todo_id.strip(), user, done, fault
            )
    warn_of_doubts(table, named)  # Last, so that a look at a folder's first rows stays quiet.


def _repeats(table: Table, row: int, count: str) -> tuple[int, str]:
    """Return a count, or 1 and what is wrong with it."""
    if match := _COUNT.fullmatch(count.strip() or "1"):
        return int(match[1]), ""
    return 1, (
        f"{table}, row {row}: count is {count[:40]!r}. Write a whole number from 1 in plain digits, "
        "or rename the column if it does not count repeats."
    )
