"""Find corpus files and read their to-dos, whichever app or person wrote them."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from todolite.readers import own_tables, plain_text
from todolite.readers.apps import (
    asana,
    google_tasks,
    graph,
    ical,
    keep,
    markdown,
    org,
    taskpaper,
    things,
    todoist,
    todotxt,
    trello,
    vikunja,
    wunderlist,
)
from todolite.readers.apps.tables import APPS
from todolite.readers.archives import unpacked
from todolite.readers.checks import checked
from todolite.readers.document import Document
from todolite.readers.doubts import warn_of_more_pages
from todolite.readers.entries import Entry, as_todos
from todolite.readers.files import NoTodosError
from todolite.readers.folders import Read, todo_files
from todolite.readers.reporting import listed, log
from todolite.readers.tables.column_names import NamedColumns
from todolite.readers.tables.columns import FRAME_PATH, as_text, fold
from todolite.readers.tables.formats import TABLE_FORMATS, open_tables, supported_suffix
from todolite.readers.tables.frames import frame_table
from todolite.readers.todo import LeftOut, Todo, private_todo

if TYPE_CHECKING:
    import pandas


Found = Iterator[Todo | LeftOut]


class Format(NamedTuple):
    suffixes: Collection[str]
    recognises: Callable[[Document], object] | None  # None where the suffix is enough.
    read: Callable[[Document], Found]


def _entries(read: Callable[[Document], Iterator[Entry | LeftOut]]) -> Callable[[Document], Found]:
    """Adapt the reader of a format that is no table."""
    return lambda document: as_todos(document, read(document))


def _unless_named(recognises: Callable[[Document], bool]) -> Callable[[Document], bool]:
    """An array of objects is a table too, and is read as one if its keys are named as columns."""
    return lambda document: recognises(document) and not document.has_named_columns()


def _read_archive(archive: Document) -> Iterator[Todo]:
    def read(file: Path) -> Iterator[Todo]:
        return read_todos(file, *archive.named)

    with unpacked(archive.path, SUFFIXES) as (folder, files):
        for file in _todo_files(folder, files, read):
            member = file.relative_to(folder).as_posix()
            yield from (todo._replace(member=member) for todo in read(file))


_TEXTS = (".txt", ".todo", ".tasks", ".todolist")

# The first row that fits reads the document. A reader imports a slow parser only when it is called.
FORMATS = (
    Format([".json"], google_tasks.recognises, _entries(google_tasks.read)),
    Format([".json"], trello.recognises, _entries(trello.read)),
    Format([".json"], trello.is_wekan, _entries(trello.read_wekan)),
    Format([".json"], _unless_named(graph.recognises), _entries(graph.read)),
    Format([".json"], wunderlist.is_backup, _entries(wunderlist.read_backup)),
    Format([".json"], wunderlist.is_export, _entries(wunderlist.read_export)),
    Format([".json"], keep.recognises, _entries(keep.read)),
    Format([".json"], _unless_named(todoist.recognises), _entries(todoist.read)),
    Format([".json"], _unless_named(vikunja.recognises), _entries(vikunja.read)),
    Format([".json"], _unless_named(things.recognises), _entries(things.read)),
    Format([".json"], _unless_named(asana.recognises), _entries(asana.read)),
    *(Format([*TABLE_FORMATS, *_TEXTS], app.recognises, app.read) for app in APPS),
    Format(TABLE_FORMATS, None, own_tables.read),
    Format([".ics", ".ical"], None, ical.read),
    Format([".md", ".markdown"], None, _entries(markdown.read)),
    Format([".org", ".org_archive"], None, _entries(org.read)),
    Format([".taskpaper"], None, _entries(taskpaper.read)),
    Format([".zip"], None, _read_archive),
    Format([".txt"], keep.is_labels, lambda document: iter(())),
    Format(_TEXTS, plain_text.is_json, lambda document: _read(replace(document, suffix=".json"))),
    Format(_TEXTS, plain_text.header_delimiter, plain_text.refuse_table),
    Format(_TEXTS, ical.recognises, ical.read),
    Format(_TEXTS, markdown.recognises, _entries(markdown.read)),
    Format(_TEXTS, org.recognises, _entries(org.read)),
    Format(_TEXTS, taskpaper.recognises, _entries(taskpaper.read)),
    Format(_TEXTS, todotxt.recognises, _entries(todotxt.read)),
    Format(_TEXTS, None, _entries(plain_text.read)),
)
SUFFIXES = tuple(dict.fromkeys(chain(TABLE_FORMATS, *(each.suffixes for each in FORMATS))))

_ALWAYS_TABLES = TABLE_FORMATS.keys() - {".json"}


def read_todos(
    path: Path,
    description_column: str | None = None,
    list_column: str | None = None,
    user_column: str | None = None,
    value_column: str | None = None,
) -> Iterator[Todo]:
    """Yield a file's or a zip's to-dos in order. Columns not named are found by their usual names."""
    named = NamedColumns(description_column, list_column, user_column, value_column)
    file = Document(path, supported_suffix(path, SUFFIXES), named)
    if file.suffix == ".zip":  # Each of its files is checked by itself.
        return _read_archive(file)
    return map(private_todo, checked(file, _read_file(file)))


def read_frame(frame: "pandas.DataFrame", *columns: str | None) -> Iterator[Todo]:
    """Yield a data frame's to-dos as a Parquet file's. A row is its position from 1, whatever the index."""
    named = NamedColumns(*map(as_text, columns))
    with suppress(NoTodosError):  # A filter can leave no rows, and that is no mistake.
        found = _read(Document(FRAME_PATH, ".parquet", named, frame_table(frame)))
        yield from (private_todo(each) for each in found if isinstance(each, Todo))


def corpus_files(path: Path, *columns: str | None, **named: str | None) -> list[Path]:
    """Return the file at `path`, or those under that folder that hold to-dos. Columns are `read_todos`'s."""
    if not path.is_dir():
        supported_suffix(path, SUFFIXES)
        return [path]
    files = (file for file in path.rglob("*") if not file.is_dir())
    return _todo_files(path, files, lambda file: read_todos(file, *columns, **named))


def _todo_files(folder: Path, files: Iterable[Path], read: Read) -> list[Path]:
    """Any text reads as one to-do a line, so name such a file where it lies among other formats."""
    chosen = todo_files(folder, files, SUFFIXES, read)
    texts = [file for file in chosen if file.suffix.lower() == ".txt"]
    if len(texts) < len(chosen) and (plain := [file.name for file in texts if _is_plain_text(file)]):
        fix = "Move out any that is a note or an attachment."
        log.warning("In %s, each line of these is read as a to-do: %s. %s", folder, listed(plain), fix)
    return chosen


def _is_plain_text(file: Path) -> bool:
    return _format(Document(file, ".txt", NamedColumns())) is FORMATS[-1]


def _format(document: Document) -> Format:
    formats = (each for each in FORMATS if document.suffix in each.suffixes)
    return next(each for each in formats if not each.recognises or each.recognises(document))


def _read(document: Document) -> Found:
    return _format(document).read(document)


def _read_sheets(file: Document) -> Found:
    """Each sheet of a workbook has a format of its own."""
    tables = open_tables(file.path, file.named.header_keys)
    # Planner writes its tasks twice: with the names of their buckets, and with ids.
    planners = [each for each in tables if each.has("task id", "task name")]
    whole = [each for each in planners if re.search("[ck]onsolid", fold(each.sheet))]
    for table in tables:
        if whole and table in planners and table not in whole:
            log.warning("%s is skipped: '%s' has the same tasks.", table, whole[0].sheet)
            continue
        try:
            yield from _read(replace(file, opened=table))
        except NoTodosError:
            if not table.sheet:
                raise
            log.warning("%s is skipped: it has a header but no rows.", table)


def _read_file(file: Document) -> Found:
    yield from _read_sheets(file) if file.suffix in _ALWAYS_TABLES else _read(file)
    if file.suffix == ".json":
        warn_of_more_pages(file)
