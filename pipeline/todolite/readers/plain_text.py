"""A .txt file in no other format: each line is a to-do as written."""

import re
from collections.abc import Iterator

from todolite.core.errors import TodoliteError
from todolite.readers.document import Document
from todolite.readers.entries import Entry
from todolite.readers.files import read_head, read_lines
from todolite.readers.tables.column_names import OTHER_NAMES
from todolite.readers.tables.columns import fold
from todolite.readers.todo import Todo

_COLUMNS = set(map(fold, OTHER_NAMES))
_JSON = re.compile(r'[\s\[]*+\{\s*+"')


def is_json(document: Document) -> bool:
    return bool(_JSON.match(read_head(document.path)))


def header_delimiter(document: Document) -> str | None:
    """Return what separates the first line's cells, if it is a header: spreadsheets save as .txt too."""
    first_line = document.lines[0]
    for delimiter in "\t,;|":
        cells = {fold(cell) for cell in first_line.split(delimiter)} - {""}
        # "name, address" and "text, then call" are to-dos.
        is_prose = delimiter != "\t" and f"{delimiter} " in first_line and not cells & _COLUMNS
        if len(cells) > 1 and cells & set(map(fold, document.named.header_keys)) and not is_prose:
            return delimiter
    return None


def refuse_table(document: Document) -> Iterator[Todo]:
    suffix = ".tsv" if header_delimiter(document) == "\t" else ".csv"
    raise TodoliteError(f"{document.path} is a table, not one to-do a line. Rename it to {suffix}.")


def read(document: Document) -> Iterator[Entry]:
    lines = enumerate(read_lines(document.path), 1)
    return (Entry(line.rstrip("\n"), "", row=row) for row, line in lines if line.strip())
