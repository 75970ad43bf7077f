"""Add, update and remove rows by id. Each checks everything first, and returns a new list."""

from collections import Counter
from collections.abc import Iterable

from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.core.values import as_list
from todolite.todos.rows import Column, Row, given_rows, text_of


def added(rows: list[Row], new: list[Row], is_numbered: bool) -> list[Row]:
    """With `is_numbered`, a to-do's `row` is its position, and not its place in a file."""
    ids = _once([row.id for row in new if row.id])
    if taken := next((row.id for row in rows if row.id in ids), None):
        raise TodoliteError(f"A to-do already has the id {taken!r}. Choose another, or call `update`.")
    call, places = rows[-1].added + 1 if rows else 1, enumerate(new, len(rows) + 1)
    return rows + [row._replace(row=at if is_numbered else None, added=call) for at, row in places]


def updated(rows: list[Row], at: list[int], **columns: Column | None) -> list[Row]:
    """`columns` are named as the fields of a row. One that is None stays as it is."""
    advice = 'Give a list of each, as in update([7], ["oat milk"]).'
    given = {
        name: as_list(each, advice, name == "tags") for name, each in columns.items() if each is not None
    }
    if not given:
        raise TypeError(
            "There is nothing to update. Give a column, such as `descriptions`, `lists` or `done`."
        )
    if any(len(each) != len(at) for each in given.values()):
        raise ValueError(f"There are {len(at)} ids. Give as many values in each other column.")
    if not all(each in (True, False) for each in given.get("done", ())):
        raise TypeError("Each of `done` is True or False.")
    others = map(given.get, ("list", "id", "user", "created", "parent", "tags"))
    new = given_rows(given.get("description", [""] * len(at)), *others)
    rows = rows.copy()
    for place, row, done in zip(at, new, given.get("done", [False] * len(at)), strict=True):
        values = row._replace(done=bool(done))._asdict()
        rows[place] = rows[place]._replace(**{name: values[name] for name in given})
    return rows


def removed(rows: list[Row], at: list[int], is_numbered: bool) -> list[Row]:
    gone = set(at)
    rest = [row for place, row in enumerate(rows) if place not in gone]
    if not is_numbered:
        return rest
    return [row if row.row == place else row._replace(row=place) for place, row in enumerate(rest, 1)]


def positions(rows: list[Row], given: Column) -> list[int]:
    """Where the to-do with each of these ids is."""
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise TypeError(f"Expected a list of ids, and got {given!r}. Put it in brackets.")
    ids = [text_of(each) for each in as_list(given, 'Give a list of ids, such as ["a7"].')]
    wanted = _once(ids)
    found = grouped((row.id, at) for at, row in enumerate(rows) if row.id and row.id in wanted)
    for each in ids:
        if each not in found:
            raise TodoliteError(f"No to-do has the id {each!r}. Give the id that it was added or read with.")
        if len(found[each]) > 1:
            raise TodoliteError(
                f"{len(found[each]):,} to-dos have the id {each!r}. Give each its own, or use `only`."
            )
    return [found[each][0] for each in ids]


def _once(ids: list[str]) -> set[str]:
    for each, count in Counter(ids).items():
        if count > 1:
            raise TodoliteError(f"The id {each!r} is given {count:,} times. Give each id once.")
    return set(ids)
