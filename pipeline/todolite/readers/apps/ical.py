"""The VTODO components of an iCalendar file."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.privacy import without_addresses
from todolite.readers.document import Document
from todolite.readers.entries import Entry, as_todos, parent_title
from todolite.readers.files import Limit, decode, file_list, open_bytes
from todolite.readers.states import is_finished
from todolite.readers.tables.columns import fold
from todolite.readers.todo import LeftOut, Todo

ICALENDAR_LIMIT = Limit(20 * 10**6, "iCalendar", "Export the to-dos without the events, or split it.")

Properties = dict[str, str]

_FIELDS = ("PRIORITY", "LOCATION", "DURATION", "ESTIMATED-DURATION")
_REPEATED = ("CATEGORIES", "CHILD")  # Their values are kept one a line.
# Only these lines are parsed: the library's full parser stops a file over one bad date or time zone.
_USED = re.compile(
    r"(?:BEGIN|END|X-WR-CALNAME|NAME|SUMMARY|UID|STATUS|COMPLETED|PERCENT-COMPLETE|CATEGORIES"
    rf"|RRULE|RDATE|RECURRENCE-ID|CREATED|RELATED-TO|{'|'.join(_FIELDS)}) *[:;]",
    re.IGNORECASE,
)
# Some writers count bytes, and fold a line in the middle of a character.
_FOLD_IN_CHARACTER = re.compile(rb"(?<=[\x80-\xf4])\r?\n[ \t](?=[\x80-\xbf])")


def recognises(document: Document) -> bool:
    return document.lines[0].upper() == "BEGIN:VCALENDAR"


def read(document: Document) -> Iterator[Todo | LeftOut]:
    by_category = fold(document.named.list_name or "") == "categories"
    unused = document.named._replace(list_name=None) if by_category else document.named
    return as_todos(replace(document, named=unused), _entries(document.path, by_category))


def _entries(path: Path, by_category: bool) -> Iterator[Entry]:
    for calendar, todos in _calendars(path):
        name = without_addresses(calendar.get("X-WR-CALNAME") or calendar.get("NAME", "")) or file_list(path)
        titles = {todo.get("UID", ""): todo.get("SUMMARY", "") for todo in reversed(todos)}
        parents = {
            child: todo.get("UID", "")
            for todo in todos
            for child in todo.get("CHILD", "").split("\n")
            if child
        }
        for todo in todos:
            uid, tags = todo.get("UID", ""), todo.get("CATEGORIES", "").split("\n")
            done = is_finished(todo.get("STATUS", "")) or bool(todo.get("COMPLETED"))
            done |= todo.get("PERCENT-COMPLETE") == "100"
            recurring = not todo.keys().isdisjoint(("RRULE", "RDATE", "RECURRENCE-ID"))
            parent = (
                parent_title(key, titles)
                if (key := todo.get("PARENT") or parents.get(uid, "")) != uid
                else ""
            )
            fields = {each.lower(): todo.get(each, "") for each in _FIELDS}
            fields["priority"] = fields["priority"].lstrip("0")  # 0 is unset.
            list_name = (by_category and tags.pop(0)) or name
            entry = Entry(todo.get("SUMMARY", ""), list_name, uid, done, recurring, todo.get("CREATED", ""))
            yield entry._replace(parent=parent, tags=tags, fields=fields)


def _calendars(path: Path) -> Iterator[tuple[Properties, list[Properties]]]:
    unclosed: list[tuple[str, Properties]] = []
    todos: list[Properties] = []
    for name, value in _properties(path):
        if name == "BEGIN":
            unclosed.append((value.upper(), {}))
        elif not unclosed or (name == "END" and unclosed[-1][0] != value.upper()):
            raise _broken(path, f"a line with {name} is out of place")
        elif name in _REPEATED and name in unclosed[-1][1]:
            unclosed[-1][1][name] += f"\n{value}"
        elif name != "END":
            unclosed[-1][1].setdefault(name, value)
        else:
            kind, properties = unclosed.pop()
            if kind == "VTODO":
                todos.append(properties)
            if not unclosed:
                yield properties, todos
                todos = []
    if unclosed:
        raise _broken(path, f"it stops before END:{unclosed[-1][0][:20]}")


def _properties(path: Path) -> Iterator[tuple[str, str]]:
    from icalendar.parser import Contentlines, split_on_unescaped_comma

    with open_bytes(path, ICALENDAR_LIMIT) as file:
        text = decode(path, io.BytesIO(_FOLD_IN_CHARACTER.sub(b"", file.read()))).lstrip()
    if not text[:6].upper().startswith("BEGIN:"):
        raise _broken(path, "it does not start with BEGIN:VCALENDAR")
    for line in filter(_USED.match, Contentlines.from_ical(text)):
        try:
            name, parameters, value = line.parts()
        except ValueError as error:
            raise _broken(path, f"the line {line[:40]!r} is malformed") from error
        if name.upper() == "CATEGORIES":
            value = "\n".join(split_on_unescaped_comma(line.raw_parts()[2]))
        elif name.upper() == "RELATED-TO":
            name = str(parameters.get("RELTYPE", "PARENT"))
        yield name.upper(), value.strip()


def _broken(path: Path, cause: str) -> TodoliteError:
    return TodoliteError(f"{path} is not valid iCalendar: {cause}. Export it again.")
