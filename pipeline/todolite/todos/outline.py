"""Work out which to-do each step belongs to. A row names its parent, and names need not be unique."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from todolite.core.grouping import grouped
from todolite.core.normalise import normalise
from todolite.todos.rows import Row


class Unsure(NamedTuple):
    step: int


def parents(rows: Sequence[Row]) -> list[Hashable]:
    """Return a key for each row that its siblings share: the parent's position, where that is known.

    It is None for a to-do that is no step, and `Unsure` for one that may belong to any of several namesakes.
    """
    if not any(row.parent for row in rows):
        return [None] * len(rows)
    names = [(row.user, row.file, normalise(row.description)) for row in rows]
    named = grouped((name, at) for at, name in enumerate(names))
    on_list = grouped(((name, rows[at].list), at) for at, name in enumerate(names))
    keys: list[Hashable] = []
    above: list[int] = []  # the last row and its ancestors, if the rows are in an outline's order
    for at, row in enumerate(rows):
        name = row.user, row.file, normalise(row.parent or "")
        while above and not (row.parent and names[above[-1]] == name):
            above.pop()
        candidates = on_list.get((name, row.list)) or named.get(name, [])
        # Rows with ids may come in any order, such as all the parents first.
        if above and not row.id:
            candidates = above[-1:]
        if not row.parent:
            keys.append(None)
        elif not candidates:  # a heading, or a task that is not in the file
            keys.append(name)
        else:
            keys.append(candidates[0] if len(candidates) == 1 else Unsure(at))
        above.append(at)
    return keys
