"""Write CSV that a spreadsheet opens as data, never as formulas."""

import csv
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

import pyarrow as pa

from todolite.core.atomic import replacing
from todolite.core.errors import TodoliteError
from todolite.output.columns import as_text, is_number, plain

BATCH_ROWS = 8192


def write_csv(table: pa.Table | Iterable[pa.Table], path: Path) -> None:
    """`path` is replaced only once every row is written."""
    if path.is_dir() or path.suffix.lower() == ".parquet":
        raise TodoliteError(f"--csv {path} would replace a folder or a Parquet file. Name a .csv file.")
    chunks = iter([table] if isinstance(table, pa.Table) else table)
    first = next(chunks)
    # Without a byte order mark, Excel does not read the file as UTF-8.
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(_inert, first.column_names))
        for batch in (each for chunk in chain([first], chunks) for each in chunk.to_batches(BATCH_ROWS)):
            writer.writerows(zip(*(_cells(plain(column)) for column in batch.columns), strict=True))


def _cells(values: pa.Array) -> list[str]:
    texts = [text or "" for text in as_text(values).to_pylist()]
    if is_number(values.type):
        return [_inert(text) if text == "-inf" else text for text in texts]
    return list(map(_inert, texts))


def _inert(text: str) -> str:
    # Some spreadsheets trim a cell before they look for a formula.
    is_formula = text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula else text


def unescaped(cell: str) -> str:
    """A cell's text before it was made inert."""
    return cell[1:] if _inert(cell[1:]) == cell else cell
