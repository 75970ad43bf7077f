"""Tables of text, for the terminal and the page alike."""

from collections.abc import Mapping
from typing import NamedTuple


class TextTable(NamedTuple):
    title: str
    note: str
    header: list[str]
    rows: list[list[str]]


def grid(cells: Mapping[str, Mapping[str, str]]) -> tuple[list[str], list[list[str]]]:
    """The header and the rows of cells that are given by row and column."""
    columns = list(dict.fromkeys(column for row in cells.values() for column in row))
    return ["", *columns], [
        [name, *(row.get(column, "") for column in columns)] for name, row in cells.items()
    ]
