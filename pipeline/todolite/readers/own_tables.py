"""A table that is no known app's, read by the usual names of its columns."""

import re
from collections.abc import Iterator
from itertools import chain

from todolite.readers import doubts
from todolite.readers.document import Document
from todolite.readers.records import Layout, Records
from todolite.readers.states import is_finished, is_recurring, is_ticked
from todolite.readers.tables import column_names as usual
from todolite.readers.tables.columns import Table, fold
from todolite.readers.tables.header import TOTAL_LABELS
from todolite.readers.todo import DELETED, LeftOut, Todo

_DELETED_NAMES = ("deleted", "is deleted", "trashed", "is trashed")

# "3.0" is how data frames write 3; "3.000" could be three thousand.
_COUNT = re.compile(r"0*([1-9][0-9]{0,11})(?:[.,]00?)?")


def read(document: Document) -> Iterator[Todo | LeftOut]:
    table, named = document.table, document.named
    flags = usual.STATUS_NAMES, (*usual.DONE_NAMES, *usual.PERCENT_NAMES), usual.CLOSED_NAMES
    extras = usual.COUNT_NAMES, *flags, _DELETED_NAMES, usual.RECURRENCE_NAMES, ("type", "kind")
    default_list = "" if named.list_name or any(map(table.has, usual.LIST_NAMES)) else table.sheet_list
    total, can_sum, any_done = 0, True, False
    states: set[str] = set()
    kinds: set[str] = set()
    for todo, cells in Records(document, Layout()).read(*extras):
        count, status, ticked, closed, deleted, rule, kind = cells
        repeats, fault = _repeats(table, todo.row, count) if count else (1, "")
        if count and (repeats == total or not can_sum) and todo.description.strip().lower() in TOTAL_LABELS:
            continue  # A spreadsheet's sum of the rows above.
        total, can_sum = total + repeats, can_sum and not fault
        if is_ticked(deleted) or fold(status) == "deleted":
            yield DELETED
            continue
        done = is_finished(status) or is_ticked(ticked) or is_ticked(closed)
        any_done |= done
        if not any_done and len(states) < doubts.MAX_VALUES:
            states.update((status, ticked))
        if kind and len(kinds) < doubts.MAX_VALUES:
            kinds.add(fold(kind))
        if default_list:
            todo = todo._replace(list_name=default_list)
        if count or done or rule:
            todo = todo._replace(repeats=repeats, count_fault=fault, done=done, recurring=is_recurring(rule))
        yield todo
    doubts.warn_of_description(document)
    doubts.warn_of_columns(document, usual.LIST_NAMES, chain(*flags), none_done=not any_done)
    doubts.warn_of_language(document, chain(*flags))
    doubts.warn_of_vague_list(document, todo.list_column)
    doubts.warn_of_user(document)
    doubts.warn_of_values(document, () if any_done else states, kinds)


def _repeats(table: Table, row: int, count: str) -> tuple[int, str]:
    """Return a count, or 1 and what is wrong with it."""
    if match := _COUNT.fullmatch(count.strip() or "1"):
        return int(match[1]), ""
    return 1, (
        f"{table}, row {row}: count is {count[:40]!r}. Write a whole number from 1 in plain digits, "
        "or rename the column if it does not count repeats."
    )
