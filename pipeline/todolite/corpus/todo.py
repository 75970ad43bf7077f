"""What every reader hands over."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Todo(NamedTuple):
    row: int  # The line or sheet row it starts on, or else its record number; from 1.
    description: str
    list_name: str = ""
    repeats: int = 1
    id: str = ""
    user: str = ""
    done: bool = False
    count_fault: str = ""  # Why its count is unusable: an error only where repeats are counted.


class Entry(NamedTuple):
    """A to-do in a format that has no rows."""

    description: str
    list_name: str
    id: str
    done: bool


def numbered(entries: Iterable[Entry]) -> Iterator[Todo]:
    for row, entry in enumerate(entries, 1):
        yield Todo(row, entry.description, entry.list_name, id=entry.id, done=entry.done)
