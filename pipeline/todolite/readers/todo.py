"""What every reader hands over."""

from datetime import datetime
from typing import NamedTuple

from todolite.core.privacy import private_user, without_addresses


class Todo(NamedTuple):
    row: int  # The line or sheet row it starts on, or else its record number; from 1.
    description: str
    list_name: str = ""
    repeats: int = 1
    id: str = ""
    user: str = ""
    done: bool = False
    count_fault: str = ""  # Why its count is unusable: an error only where repeats are counted.
    recurring: bool = False
    member: str = ""  # The file that it is in, inside a zip archive.
    created: datetime | None = None  # With no zone: in UTC, if the file gave one.
    parent: str = ""  # The description of the task that it is a step of.
    tags: tuple[str, ...] = ()
    value: str = ""  # Its cell in the column that is to be predicted, if one was named.
    list_column: str = ""  # The header of the column that gave its list, if a table's did.
    other_lists: tuple[tuple[str, str], ...] = ()  # The header and cell of each column next in line for that.


class LeftOut(NamedTuple):
    """What a reader yields in place of a to-do that it does not read, so that a warning can count it."""

    what: str
    fix: str = ""
    row: int = 0

    def notice(self, count: int) -> str:
        """What to say after the file's name."""
        place = f", line {self.row}" if self.row else ""
        return f"{place}: {self.what} is skipped ({count:,} in all). {self.fix}".rstrip()


DELETED = LeftOut("a deleted to-do")
BLANK = LeftOut("a to-do with no text")
IN_CODE = LeftOut("a checkbox in a code block", "If it is a to-do, move it out.")


def private_todo(todo: Todo) -> Todo:
    """Return a to-do with no address in its list, user or tags. Its id stays, to join it back to the app."""
    if not (todo.user or todo.tags or todo.other_lists or "@" in todo.list_name):
        return todo
    tags = tuple(filter(None, map(without_addresses, todo.tags)))
    others = tuple((column, without_addresses(cell)) for column, cell in todo.other_lists)
    list_name, user = without_addresses(todo.list_name), private_user(todo.user)
    return todo._replace(list_name=list_name, user=user, tags=tags, other_lists=others)
