"""Print a job's result, or write it to a file."""

import json
import sys
from datetime import datetime
from os.path import realpath
from pathlib import Path
from typing import Any, TextIO

import pyarrow as pa

from todolite.core.atomic import replacing
from todolite.core.errors import TodoliteError
from todolite.core.messages import printable
from todolite.output.terminal import cell, fits_terminal, print_blocks, print_table, shorten

SUFFIXES = (".json", ".csv", ".parquet")
MAX_SHOWN, MAX_CHARACTERS = 500, 120
UNSHOWN = ("id", "file", "row", "done", "created")
# A column of nothing else is not shown.
DULL = {"user": "", "repeats": "1", "parent": "", "tags": "", "other_parent": "", "other_tags": ""}
IF_NONE = {"suggested_list": "(unsure)", "value": "(unsure)", "group": "(none)"}
NOTHING = {
    "duplicates": "No duplicates.",
    "fill": "Every to-do has a value.",
    "suggest": "No open to-do is in the inbox or a list like it. Name new ones after FILE.",
}


def check_output(output: Path | None, source: Path, suffixes: tuple[str, ...] = SUFFIXES) -> None:
    if output is None:
        return
    if output.suffix.lower() not in suffixes or output.is_dir():
        raise TodoliteError(f"Cannot write {output}. Give -o a file that ends in {' or '.join(suffixes)}.")
    if Path(realpath(output)).is_relative_to(realpath(source)):
        raise TodoliteError(f"{output} would replace the input, or join it. Give -o another place.")


def deliver(job: str, table: pa.Table, output: Path | None, as_json: bool) -> None:
    if output:
        _write(table, output)
        print(printable(f"Wrote {len(table):,} rows to {output}"), file=sys.stderr if as_json else sys.stdout)
    if as_json:
        _dump(table, sys.stdout, ascii_only=True)
    elif not output:
        _print(job, table)


def _write(table: pa.Table, output: Path) -> None:
    if output.suffix.lower() == ".csv":
        from todolite.output.spreadsheet import write_csv

        return write_csv(table, output)
    with replacing(output) as draft:
        if output.suffix.lower() == ".parquet":
            import pyarrow.parquet as pq

            return pq.write_table(table, draft)
        with draft.open("w", encoding="utf-8") as file:
            _dump(table, file, ascii_only=False)


def _dump(table: pa.Table, file: TextIO, ascii_only: bool) -> None:
    """An array with one object a line."""
    file.write("[")
    for at, row in enumerate(row for batch in table.to_batches(8192) for row in batch.to_pylist()):
        file.write(
            ("," if at else "") + "\n" + json.dumps(row, ensure_ascii=ascii_only, default=datetime.isoformat)
        )
    file.write("\n]\n")


def _print(job: str, table: pa.Table) -> None:
    rows = [_readable(row) for row in table.slice(0, MAX_SHOWN).to_pylist()]
    if not rows:
        return print(NOTHING.get(job, "No to-dos."))
    columns = [name for name in rows[0] if any(row[name] != DULL.get(name) for row in rows)]
    columns.sort(key=lambda name: [name != first for first in ("user", "group", "cluster", "keep")])
    header = [name.replace("_", " ") for name in columns]
    cells = [[row[name] for name in columns] for row in rows]
    if job == "suggest" or not fits_terminal(header, cells):
        print_blocks(header, cells)
    else:
        print_table(None, header, cells)
    if len(table) > MAX_SHOWN:
        print(f"The first {MAX_SHOWN} of {len(table):,} rows. Write them all with -o FILE.")


def _readable(row: dict[str, Any]) -> dict[str, str]:
    """Ticks mark what is done, and a label's confidence stands beside it."""
    shown: dict[str, str] = {}
    for name, value in row.items():
        text = f"{value:.2f}" if isinstance(value, float) else shorten(cell(value), MAX_CHARACTERS)
        if name.endswith("_confidence"):
            shown[name.removesuffix("_confidence")] += f" {text}"
        elif name in ("description", "other_description"):
            shown[name] = f"✓ {text}" if row[name.replace("description", "done")] else text
        elif name == "keep":
            shown[name] = "keep" if value else ""
        elif name.removeprefix("other_") not in UNSHOWN:
            shown[name] = IF_NONE.get(name, "") if value is None else text
    return shown
