"""Find corpus files and read their to-dos, whichever app or person wrote them."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from todolite.core.errors import TodoliteError
from todolite.readers.files import NoTodosError
from todolite.readers.tables.column_names import NamedColumns
from todolite.readers.tables.columns import as_text
from todolite.readers.tables.formats import TABLE_FORMATS, open_tables, supported_suffix
from todolite.readers.tables.frames import frame_table
from todolite.readers.tables.table_todos import read_tables
from todolite.readers.todo import Todo, private_todo

if TYPE_CHECKING:
    import pandas

# Named, not imported, so that a file waits only for its own parser.
_DOCUMENT_READERS = {
    ".json": "json_todos",
    ".txt": "text_todos",
    ".ics": "apps.ical",
    ".ical": "apps.ical",
    ".md": "apps.markdown",
    ".markdown": "apps.markdown",
}
SUFFIXES = tuple(TABLE_FORMATS | _DOCUMENT_READERS)

_LARGE_BYTES = 10**6
_MAX_LISTED = 5

log = logging.getLogger(__name__)


def read_todos(
    path: Path,
    description_column: str | None = None,
    list_column: str | None = None,
    user_column: str | None = None,
) -> Iterator[Todo]:
    """Yield a file's to-dos in order. Columns that are not named are found by their usual names."""
    supported_suffix(path, SUFFIXES)
    return map(private_todo, _read(path, NamedColumns(description_column, list_column, user_column)))


def read_frame(
    frame: "pandas.DataFrame",
    description_column: str | None = None,
    list_column: str | None = None,
    user_column: str | None = None,
) -> Iterator[Todo]:
    """Yield a data frame's to-dos as a Parquet file's. A row is its position from 1, whatever the index."""
    named = NamedColumns(*map(as_text, (description_column, list_column, user_column)))
    with suppress(NoTodosError):  # A filter can leave no rows, and that is no mistake.
        yield from map(private_todo, read_tables([frame_table(frame)], named))


def corpus_files(path: Path) -> list[Path]:
    """Return the file at `path`, or the files of to-dos under that folder that are not hidden."""
    if not path.is_dir():
        supported_suffix(path, SUFFIXES)
        return [path]
    visible = sorted(
        file
        for file in path.rglob("*")
        if not file.is_dir()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )
    if others := [file.name for file in visible if file.suffix.lower() not in SUFFIXES]:
        listed = ", ".join(others[:_MAX_LISTED]) + (" ..." if len(others) > _MAX_LISTED else "")
        log.warning("Skipped in %s, as archives or unsupported types: %s", path, listed)
    files = [file for file in visible if file.suffix.lower() in SUFFIXES and _may_hold_todos(file)]
    if not files:
        raise TodoliteError(
            f"{path} holds no corpus file. Add a file of to-dos that ends in {', '.join(SUFFIXES)}."
        )
    return files


def _read(path: Path, named: NamedColumns) -> Iterator[Todo]:
    if module := _DOCUMENT_READERS.get(path.suffix.lower()):
        todos = resolve_name(f"todolite.readers.{module}:read")(path, named)
    else:
        todos = read_tables(open_tables(path, named.header_keys), named)
    if (first := next(todos, None)) is None:
        raise NoTodosError(
            f"{path} holds no to-dos: lists, notes, events and deleted items do not count. "
            "Export the tasks themselves."
        )
    yield first
    yield from todos


def _may_hold_todos(file: Path) -> bool:
    """Look for a first to-do, unless the file is a workbook or a large table, which are slow to open."""
    suffix, is_large = file.suffix.lower(), file.exists() and file.stat().st_size > _LARGE_BYTES
    if suffix == ".xlsx" or (is_large and suffix not in _DOCUMENT_READERS):
        return True
    try:
        next(read_todos(file))
    except NoTodosError as error:
        log.warning("Skipped: %s", error)
        return False
    except TodoliteError:
        pass  # Reading it reports this, unless the columns named then put it right.
    return True
