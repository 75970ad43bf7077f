"""Print tables. Users' text is never read as markup or as a terminal's control codes."""

from collections.abc import Iterable, Mapping, Sequence

import pyarrow as pa
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table

MAX_ITEMS = 8
MAX_CHARACTERS = 300
NARROWEST_WRAP = 14  # text wrapped any narrower is hard to read
COLUMN_GAP = 3


def console() -> Console:
    plain = Console(markup=False, emoji=False, highlight=False)
    if not plain.is_terminal:
        plain.width = 200
    return plain


def print_table(title: str | None, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(title=title, title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for name in header:
        table.add_column(cell(name), overflow="fold")
    for row in rows:
        table.add_row(*map(cell, row))
    table.min_width = len(title or "")
    console().print(table)


def print_rows(rows: pa.Table, total: int, dropped: Mapping[str, int]) -> None:
    """As a table where one fits the terminal, otherwise as one block per row."""
    header = list(map(cell, rows.column_names))
    texts = [[shorten(cell(value), MAX_CHARACTERS) for value in row.values()] for row in rows.to_pylist()]
    if fits_terminal(header, texts):
        print_table(None, header, texts)
    elif texts:
        print_blocks(header, texts)
        print("Too wide for a table. To get one, choose fewer columns with --columns.")
    print_counts(len(rows), total, dropped)


def fits_terminal(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bool:
    widths = [min(NARROWEST_WRAP, max(map(cell_len, column))) for column in zip(header, *rows, strict=True)]
    return sum(widths) + COLUMN_GAP * len(widths) < console().width


def print_counts(shown: int, total: int, dropped: Mapping[str, int]) -> None:
    print(f"{shown:,} of {total:,} rows")
    for reason, count in dropped.items():
        print(f"dropped by its stage: {count:,} {cell(reason)}")


def print_blocks(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    blocks = Table.grid(padding=(0, 2))
    blocks.add_column(style="bold", overflow="fold")
    blocks.add_column(overflow="fold")
    for row in rows:
        for name, text in zip(header, row, strict=True):
            blocks.add_row(name, text)
        blocks.add_row()
    console().print(blocks)


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def cell(value: object) -> str:
    if isinstance(value, list):
        more = f", ... ({len(value)})" if len(value) > MAX_ITEMS else ""
        return ", ".join(map(cell, value[:MAX_ITEMS])) + more
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else "".join(char if char.isprintable() else " " for char in str(value))
