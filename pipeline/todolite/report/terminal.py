"""Print tables. Users' text is never read as markup or as a terminal's control codes."""

from collections.abc import Iterable, Mapping, Sequence

import pyarrow as pa
from rich import box
from rich.console import Console
from rich.table import Table

MAX_ITEMS = 8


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
    print_table(None, rows.column_names, (list(row.values()) for row in rows.to_pylist()))
    print(f"{len(rows):,} of {total:,} rows")
    for reason, count in dropped.items():
        print(f"dropped by its stage: {count:,} {reason}")


def cell(value: object) -> str:
    if isinstance(value, list):
        more = f", ... ({len(value)})" if len(value) > MAX_ITEMS else ""
        return ", ".join(map(cell, value[:MAX_ITEMS])) + more
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else "".join(char if char.isprintable() else " " for char in str(value))
