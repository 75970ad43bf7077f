"""Small tables that a user writes by hand, where an error has to name its row."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from todolite.core.errors import TodoliteError
from todolite.readers.files import NoTodosError
from todolite.readers.tables.column_names import DESCRIPTION_NAMES, LIST_NAMES
from todolite.readers.tables.formats import open_table

MAX_CHARACTERS = 500


class Row(NamedTuple):
    file: str
    number: int
    cells: dict[str, str]

    def fault(self, message: str) -> TodoliteError:
        return TodoliteError(f"{self.file}, row {self.number}: {message}")


def read_rows(
    files: Sequence[str],
    required: Sequence[str],
    optional: Sequence[str] = (),
    one_of: Sequence[str] = (),
    longest: int = MAX_CHARACTERS,
) -> Iterator[Row]:
    """A file may have a header alone. An absent optional column reads as "", but it needs `one_of` these."""
    names = [*required, *optional]
    for file in files:
        table = open_table(Path(file), required)
        missing = [name for name in required if table.find([name]) is None]
        if one_of and table.find(one_of) is None:
            missing.append("' or '".join(one_of))
        if missing:
            raise table.missing(f"column '{missing[0]}'", f"Give it a header that names {', '.join(names)}.")
        with suppress(NoTodosError):
            for number, cells in table.records([table.find([name]) for name in names]):
                row = Row(file, number, dict(zip(names, map(str.strip, cells), strict=True)))
                if any(len(cell) > longest + 1 for cell in cells):  # which may have been escaped
                    raise row.fault(f"a cell has over {longest} characters. Shorten it.")
                yield row


def read_labelled(
    file: str, labels: Sequence[str], setting: str, named: Sequence[str | None] = (None, None, None)
) -> Iterator[tuple[str, str, Row]]:
    """Yield each row's description, list and `labels`. It may lack the corpus's `named` columns."""
    table = open_table(Path(file), [*filter(None, named[:1]), *DESCRIPTION_NAMES])
    labels_at = [table.require(name, f"Correct `{setting}` in params.yaml.") for name in labels]

    def find(name: str | None, usual: Sequence[str]) -> int | None:
        # A label column called "category" must not be fed to the encoder as the list name.
        taken = table.positions([*labels, *(each for each in named if each and each != name)])
        return table.find(each for each in (name, *usual) if each and table.find([each]) not in taken)

    description_at, list_at = find(named[0], DESCRIPTION_NAMES), find(named[1], LIST_NAMES)
    if description_at is None:
        raise table.missing("description column", "Name that column 'description' or 'title'.")
    for number, (description, name, *cells) in table.records([description_at, list_at, *labels_at]):
        yield description, name, Row(file, number, dict(zip(labels, cells, strict=True)))
