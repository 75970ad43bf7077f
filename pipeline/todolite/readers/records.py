"""The rows of a table of to-dos, each with its date, its parent, its tags and the value to predict."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from todolite.readers.dates import DateColumn
from todolite.readers.document import Document, Names
from todolite.readers.reporting import silenced
from todolite.readers.tables import column_names as usual
from todolite.readers.tables.columns import fold
from todolite.readers.tags import names_in, read_tags
from todolite.readers.todo import Todo

_NO_PARENT = ("0", "-1", "-", "false", "none", "null", "nan", "n/a")
_WHOLE_NUMBER = re.compile(r"(\d++)\.0")  # As data frames write the ids of a column with blanks.


class Layout(NamedTuple):
    """The names that each column may have, in order of preference."""

    titles: Names = usual.DESCRIPTION_NAMES
    lists: Names = usual.LIST_NAMES
    ids: Names = usual.ID_NAMES  # A parent may be given by any of them.
    created: Names = usual.CREATED_NAMES
    parents: Names = usual.PARENT_NAMES
    tags: Names = usual.TAG_NAMES


class Records:
    def __init__(self, document: Document, layout: Layout) -> None:
        self._table, named = document.table, document.named
        self._values = self._table.positions([named.value] if named.value else [])
        if named.value and not self._values:
            raise self._table.lacks_value(named.value)
        self._title = document.find(layout.titles, named.description, "description")
        if self._title is None:
            raise document.no_description()
        self._list = document.find(layout.lists, named.list_name, "list")
        self._user = document.find(usual.USER_NAMES, named.user, "user")
        self._needed = 3 if named.user else 2  # the description, the list, and a user who was asked for
        self._id = document.find(layout.ids)
        taken = {self._title, self._list, self._user, *self._values}
        self._keys, self._created, self._parent, self._tags, self._other_lists = (
            [at for at in self._table.positions(names) if at not in taken]
            for names in (layout.ids, layout.created, layout.parents, layout.tags, layout.lists)
        )
        del self._created[1:], self._parent[1:]

    def read(self, *extras: Names) -> Iterator[tuple[Todo, list[str]]]:
        """Yield each row's to-do, and its cells in the `extras`, which say what state it is in."""
        columns = [self._title, self._list, self._user, self._id, *map(self._table.find, extras)]
        whole = [*self._created, *self._parent, *self._tags, *self._values, *self._other_lists]
        name = "".join(map(self._header, self._created))
        dates, header = DateColumn(f"{self._table}, column '{name}'", self._dates), self._header(self._list)
        needed, width, details = self._needed, len(columns), dict[str, Any]()
        for row, cells in self._table.records(columns[:needed], columns[needed:], whole):
            title, list_name, user, own_id = cells[:4]
            if whole:
                details = self._details(dict(zip(whole, cells[width:], strict=True)), dates, *cells[1:4])
            todo = Todo(row, title, list_name, id=own_id.strip(), user=user, list_column=header, **details)
            yield todo, cells[4:width]
        dates.report()

    def _details(
        self, cells: dict[int, Any], dates: DateColumn, list_name: str, user: str, own_id: str
    ) -> dict[str, Any]:
        key = _key(cells[self._parent[0]]) if self._parent else ""
        tags = [tag for at in self._tags for tag in read_tags(cells[at])]
        return {
            "created": dates.read(cells[self._created[0]]) if self._created else None,
            "parent": self._parent_of(key, user, list_name) if key and key != own_id else "",
            "tags": read_tags(tags) if tags else (),
            "value": ", ".join([name for at in self._values for name in names_in(cells[at])]),
            "other_lists": tuple([(self._header(at), _key(cells[at])) for at in self._other_lists]),
        }

    def _header(self, at: int | None) -> str:
        return "" if at is None else self._table.columns[at]

    def _parent_of(self, key: str, user: str, list_name: str) -> str:
        """Return the description of the row with this id. Anything else stays as written."""
        if not (owners := self._parents.get(key)):
            return "" if key.lower() in _NO_PARENT else key
        # Ids may start again for each user or list. Where they do not, a parent may be someone else's.
        titles = owners.get(user) or (next(iter(owners.values())) if len(owners) == 1 else {"": key})
        return titles.get(list_name) or next(iter(titles.values()))

    @cached_property
    def _parents(self) -> dict[str, dict[str, dict[str, str]]]:
        """The descriptions by id, user and list. Only parents are kept, so a large table still streams."""
        found: dict[str, dict[str, dict[str, str]]] = {}
        if not self._keys or fold(self._header(self._parent[0])).endswith(("title", "name", "summary")):
            return found
        wanted = {_key(cell) for [cell] in self._again([], self._parent)} - {""}
        for title, name, user, *keys in self._again([self._title, self._list, self._user], self._keys):
            for key in wanted.intersection(map(_key, keys)):
                found.setdefault(key, {}).setdefault(user, {}).setdefault(name, title.strip())
        return found

    def _dates(self) -> Iterator[object]:
        return (cell for [cell] in self._again([], self._created))

    def _again(self, texts: Sequence[int | None], whole: Sequence[int]) -> Iterator[list[Any]]:
        with silenced():  # The first pass gives the warnings.
            yield from (cells for _, cells in self._table.records([], texts, whole))


def _key(cell: object) -> str:
    text = cell.strip() if isinstance(cell, str) else "".join(names_in(cell)[:1])
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text
