"""To-dos from a format that is no table: what its reader yields, and how that becomes a `Todo`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from todolite.readers.dates import DateColumn
from todolite.readers.document import Document
from todolite.readers.reporting import log
from todolite.readers.tables import column_names as usual
from todolite.readers.tables.columns import Table, fold, fold_keys
from todolite.readers.tags import names_in, read_tags
from todolite.readers.todo import LeftOut, Todo

_SYNONYMS = (
    ("priority", "importance", "pri"),
    ("assignee", "assignees", "assigned to", "members", "responsible uid", "assignee id"),
    ("estimate", "effort", "duration", "estimated duration", "time estimate"),
)


class Entry(NamedTuple):
    description: str
    list_name: str
    id: str = ""
    done: bool = False
    recurring: bool = False
    created: str = ""  # As it is written.
    parent: str = ""
    tags: Sequence[str] = ()
    fields: Mapping[str, object] = MappingProxyType({})  # Any of them can be the column to predict.
    row: int = 0  # Its line, if the format has lines.
    section: tuple[str, ...] = ()  # The headings above the one that is its list.


def parent_title(parent_id: str, titles: Mapping[str, str]) -> str:
    """A parent that is not in the file stays an id, which still tells its steps from another's."""
    return parent_id and (titles.get(parent_id) or parent_id)


def with_sections(found: Iterable[Entry | LeftOut]) -> Iterator[Entry | LeftOut]:
    """Where a heading such as "Testing" comes under several others, those are its to-dos' parents."""
    found = list(found)
    places = {(each.list_name, each.section) for each in found if isinstance(each, Entry)}
    uses = Counter(name for name, _ in places)
    for each in found:
        if isinstance(each, Entry) and not each.parent and uses[each.list_name] > 1:
            yield each._replace(parent=" / ".join(each.section))
        else:
            yield each


def as_todos(document: Document, found: Iterable[Entry | LeftOut]) -> Iterator[Todo | LeftOut]:
    if names := ", ".join(f"'{name}'" for name in document.named[:3] if name):
        log.warning("%s is not a table, so it is read without the column %s.", document.path, names)
    if column := document.named.value:
        found = list(found)
        column = _known_column(document, column, [each for each in found if isinstance(each, Entry)])
    dates, number = DateColumn(str(document.path), tuple), 0
    for each in found:
        if isinstance(each, LeftOut):
            yield each
            continue
        number += 1
        todo = Todo(
            each.row or number,
            each.description,
            each.list_name,
            id=each.id,
            done=each.done,
            recurring=each.recurring,
            created=dates.read(each.created),
            parent=each.parent,
            tags=read_tags(each.tags) if each.tags else (),
        )
        yield _with_value(todo, column, each.fields) if column else todo
    dates.report()


def _known_column(document: Document, name: str, entries: Sequence[Entry]) -> str:
    """Return the format's own word for a column, folded."""
    keys = dict.fromkeys(key for entry in entries for key in entry.fields)
    table = Table(document.path, [*dict.fromkeys(["list", "tags", *keys])])
    synonyms = next((names for names in _SYNONYMS if usual.is_among(name, names)), ())
    if usual.is_among(name, usual.TAG_NAMES):
        return "tags"
    if found := next(filter(table.has, (name, *synonyms)), None):
        return fold(found)
    if usual.is_among(name, usual.LIST_NAMES) or not entries:
        return "list"
    raise table.lacks_value(name)


def _with_value(todo: Todo, column: str, fields: Mapping[str, object]) -> Todo:
    if column == "tags":
        return todo._replace(tags=(), value=", ".join(todo.tags))
    if column == "list":
        return todo._replace(list_name="", value=todo.list_name)
    value = ", ".join(names_in(fold_keys(fields).get(column)))
    # An app's own key for the list, such as "project_id", gives the answer away as the list does.
    is_list = usual.is_among(column.removeprefix("id").removesuffix("id"), usual.LIST_NAMES)
    return todo._replace(value=value, list_name="" if is_list else todo.list_name)
