"""Tell a task that was entered twice from one that was done, and then written anew."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from todolite.core.grouping import grouped
from todolite.todos.outline import parents
from todolite.todos.rows import Row

# Where nothing is ever marked as done, a series shows by the days on which it was written.
MIN_DAYS, MIN_SPAN = 3, 28
SAME_TURN = 1 / 4  # of a series' period: open copies that are closer than this are one occurrence

Todo = tuple[str, str]


class Occurrence(NamedTuple):
    """One turn at a task, with the exact copies that were entered for it."""

    todo: Todo
    places: list[int]
    parent: Hashable = None
    day: float = math.inf  # when it was first written; one with no date is the newest
    done: bool = False
    recurring: bool = False
    period: float | None = None  # in days, if its description is written again and again


def occurrences(todos: Sequence[Todo], rows: Sequence[Row]) -> Iterator[list[Occurrence]]:
    """Give the occurrences of each of one person's distinct to-dos, the latest last."""
    has_done = any(row.done for row in rows)
    keys = zip(parents(rows), todos, strict=True)
    namesakes = grouped(((parent, todo[0]), at) for at, (parent, todo) in enumerate(keys) if todo[0])
    for (parent, _), places in namesakes.items():
        period = _period([rows[at] for at in places], has_done) if places[1:] else None
        for todo, copies in grouped((todos[at], at) for at in places).items():
            is_marked, entries = any(rows[at].recurring for at in copies), []
            for at in copies:
                row = rows[at]
                recurring = row.recurring or (is_marked and row.done)  # some apps unmark what is done
                entries.append(Occurrence(todo, [at], parent, _day(row), row.done, recurring, period))
            yield _merged(sorted(entries, key=_age))


def are_apart(first: Occurrence, second: Occurrence) -> bool:
    """Whether two are separate tasks, even if their words are the same."""
    if first.parent != second.parent or (first.recurring and second.recurring):
        return True
    earlier, later = sorted((first, second), key=_age)
    if earlier.day == math.inf or (later.day == math.inf and later.done):
        return (earlier.done or later.done) and earlier.period is not None
    gap, period = later.day - earlier.day, earlier.period or later.period or math.inf
    return gap > 0 and (earlier.done or SAME_TURN * period <= gap < math.inf)


def _merged(entries: Sequence[Occurrence]) -> list[Occurrence]:
    merged = [entries[0]]
    for entry in entries[1:]:
        if are_apart(last := merged[-1], entry):
            merged.append(entry)
        else:
            last.places.extend(entry.places)
            merged[-1] = last._replace(
                done=last.done and entry.done, recurring=last.recurring or entry.recurring
            )
    return merged


def _period(rows: Sequence[Row], has_done: bool) -> float | None:
    """The usual days between the rows of a series: infinite if they have no dates, and None for no series."""
    days = sorted({_day(row) for row in rows if row.created})
    if sum(row.done and not row.created for row in rows) > 1:
        return math.inf
    if has_done:
        is_series = any(row.done and _day(row) < max(days, default=0) for row in rows)
    else:
        is_series = len(days) >= MIN_DAYS and days[-1] - days[0] >= MIN_SPAN
    return median_high(later - earlier for earlier, later in pairwise(days)) if is_series else None


def _day(row: Row) -> float:
    return row.created.toordinal() if row.created else math.inf


def _age(occurrence: Occurrence) -> tuple[float, bool]:
    return occurrence.day, not occurrence.done
