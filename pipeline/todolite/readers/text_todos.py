"""Tell apart the things that a .txt file can hold. When in doubt, each line is a to-do as written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

from todolite.core.errors import TodoliteError
from todolite.readers.files import empty_file, open_text, read_head
from todolite.readers.tables.column_names import (
    COUNT_NAMES,
    DONE_NAMES,
    ID_NAMES,
    LIST_NAMES,
    STATUS_NAMES,
    USER_NAMES,
    NamedColumns,
)
from todolite.readers.tables.columns import fold
from todolite.readers.tables.delimited import open_delimited
from todolite.readers.tables.table_todos import is_app_table, read_tables
from todolite.readers.todo import Todo

_HEAD_LINES = 200
_COLUMNS = set(map(fold, (*LIST_NAMES, *USER_NAMES, *ID_NAMES, *COUNT_NAMES, *STATUS_NAMES, *DONE_NAMES)))
_JSON = re.compile(r'[\s\[]*+\{\s*+"')
_CHECKLIST_LINE = re.compile(r"#+ |[-*+] \[[ xX]\] ")
_DATE = r"\d{4}-\d\d-\d\d"
# Not @context or a bare "x": plain lists say "ask @sam" and "x ray" too.
_TODOTXT_MARKER = re.compile(rf"^(?:x )?(?:\([A-Z]\)|{_DATE}) |(?<!\S)(?:\+[^\W\d]|[a-z]++:{_DATE})")


def read(path: Path, named: NamedColumns) -> Iterator[Todo]:
    head = read_head(path).strip()
    if not head:
        raise empty_file(path)
    lines = [line.strip() for line in head.split("\n", _HEAD_LINES)[:_HEAD_LINES] if line.strip()]
    with suppress(TodoliteError):  # What is no table at all can look like a broken one.
        if is_app_table((tables := open_delimited(path, named.header_keys))[0]):
            return read_tables(tables, named)
    if not _JSON.match(head):
        _refuse_table(path, lines[0], named)
    if module := _format(path, head, lines):
        return resolve_name(f"todolite.readers.{module}:read")(path, named)
    named.warn_unused(path)
    return _read_lines(path)


def _refuse_table(path: Path, first_line: str, named: NamedColumns) -> None:
    """Spreadsheets save tables as .txt too."""
    for delimiter in "\t,;|":
        cells = {fold(cell) for cell in first_line.split(delimiter)} - {""}
        # "name, address" and "text, then call" are to-dos.
        is_prose = delimiter != "\t" and f"{delimiter} " in first_line and not cells & _COLUMNS
        if len(cells) > 1 and cells & set(map(fold, named.header_keys)) and not is_prose:
            suffix = ".tsv" if delimiter == "\t" else ".csv"
            raise TodoliteError(f"{path} is a table, not one to-do a line. Rename it to {suffix}.")


def _format(path: Path, head: str, lines: list[str]) -> str | None:
    if lines[0].upper() == "BEGIN:VCALENDAR":
        return "apps.ical"
    if _JSON.match(head):
        return "json_todos"
    if all(map(_CHECKLIST_LINE.match, lines)) and not all(line.startswith("#") for line in lines):
        return "apps.markdown"
    marked = sum(1 for line in lines if _TODOTXT_MARKER.search(line))
    if path.stem.lower().rpartition(".")[2] in ("todo", "done") or 2 * marked >= len(lines):
        return "apps.todotxt"
    return None


def _read_lines(path: Path) -> Iterator[Todo]:
    with open_text(path) as lines:
        yield from (Todo(row, line.rstrip("\n")) for row, line in enumerate(lines, 1) if line.strip())
