"""Find corpus files and read their to-dos as written."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from todolite.corpus.columns import Table, fold
from todolite.corpus.files import read_text
from todolite.corpus.tables import TABLE_FORMATS, open_table, supported_suffix
from todolite.errors import TodoliteError

# In order of preference. "description" is last: beside a title, it is the long note.
DESCRIPTION_NAMES = (
    *("title", "task title", "task name", "task", "todo", "todo title", "content", "task content"),
    *("subject", "summary", "card name", "item name", "name", "text", "item", "tasks", "todos"),
    *("task description", "description"),
)
LIST_NAMES = (
    *("list", "list name", "list title", "task list", "todo list", "project", "project name", "projects"),
    *("category", "categories", "folder", "folder name"),
)
COUNT_NAMES = ("count",)

# "3.0" is how data frames write 3; "3.000" could be three thousand.
_COUNT = re.compile(r"0*([1-9][0-9]{0,11})(?:[.,]00?)?")
_TOTAL_LABELS = ("total", "grandtotal")


class Todo(NamedTuple):
    row: int  # The line it starts on, or its record number in Parquet; from 1.
    description: str
    list_name: str = ""
    repeats: int = 1


def read_todos(
    path: Path, description_column: str | None = None, list_column: str | None = None
) -> Iterator[Todo]:
    """Yield a file's to-dos in order. Columns that are not named are found by their usual names."""
    return READERS[supported_suffix(path, READERS)](path, description_column, list_column)


def corpus_files(path: Path) -> list[Path]:
    """Return the file at `path`, or the supported files under that folder that are not hidden."""
    if not path.is_dir():
        supported_suffix(path, READERS)
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in READERS
        and not file.is_dir()
        and not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    )
    if not files:
        raise TodoliteError(f"{path} holds no corpus file. Add one that ends in {', '.join(READERS)}.")
    return files


def _read_table(path: Path, description_column: str | None, list_column: str | None) -> Iterator[Todo]:
    table = open_table(path, [description_column] if description_column else DESCRIPTION_NAMES)
    list_at = _named(table, list_column, "list_column")
    description_at = _named(table, description_column, "description_column")
    if description_at is None:
        description_at = table.find(_except(DESCRIPTION_NAMES, list_column))
    if description_at is None:
        raise table.missing(
            "recognisable description column",
            "Set ingest.description_column in params.yaml, or add a header such as 'title,list'.",
        )
    if list_at is None:
        list_at = table.find(_except(LIST_NAMES, description_column))
    total = 0
    for row, (description, name, count) in table.records([description_at, list_at, table.find(COUNT_NAMES)]):
        repeats = _repeats(path, row, count)
        if count and repeats == total and fold(description) in _TOTAL_LABELS:
            continue  # A spreadsheet's sum of the rows above.
        total += repeats
        yield Todo(row, description, name, repeats)


def _read_lines(path: Path, description_column: str | None, list_column: str | None) -> Iterator[Todo]:
    text = read_text(path)
    # Spreadsheets save tab-separated tables as .txt.
    first_cells = {fold(cell) for cell in text.lstrip().partition("\n")[0].split("\t")}
    names = [description_column] if description_column else DESCRIPTION_NAMES
    if len(first_cells - {""}) > 1 and first_cells & {fold(name) for name in names}:
        raise TodoliteError(f"{path} is a tab-separated table, not one to-do a line. Rename it to .tsv.")
    return (Todo(row, line) for row, line in enumerate(text.split("\n"), 1) if line.strip())


def _named(table: Table, name: str | None, setting: str) -> int | None:
    if not name:
        return None
    if (position := table.find([name])) is None:
        raise table.missing(f"column '{name}'", f"Correct ingest.{setting} in params.yaml.")
    return position


def _except(names: Sequence[str], taken: str | None) -> list[str]:
    return [name for name in names if fold(name) != fold(taken or "")]


def _repeats(path: Path, row: int, count: str) -> int:
    if match := _COUNT.fullmatch(count.strip() or "1"):
        return int(match[1])
    raise TodoliteError(
        f"{path}, row {row}: count is {count[:40]!r}. Write a whole number from 1 in plain digits, "
        "or rename the column if it does not count repeats."
    )


READERS: dict[str, Callable[[Path, str | None, str | None], Iterator[Todo]]] = {
    **dict.fromkeys(TABLE_FORMATS, _read_table),
    ".txt": _read_lines,
}
