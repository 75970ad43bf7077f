"""Open a table in any container. What its rows mean is up to the caller."""

from collections.abc import Collection, Sequence
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.readers.files import require_file
from todolite.readers.tables.columns import Table
from todolite.readers.tables.delimited import open_delimited
from todolite.readers.tables.json_tables import open_json, open_json_lines
from todolite.readers.tables.parquet import open_parquet
from todolite.readers.tables.xlsx import open_xlsx

TABLE_FORMATS = {
    ".csv": open_delimited,
    ".tsv": open_delimited,
    ".xlsx": open_xlsx,
    ".json": open_json,
    ".jsonl": open_json_lines,
    ".ndjson": open_json_lines,
    ".parquet": open_parquet,
}


def open_tables(path: Path, key_names: Collection[str]) -> list[Table]:
    """Open a file's tables. Where a header has to be found, it is the row that holds one of `key_names`."""
    return TABLE_FORMATS[supported_suffix(path, TABLE_FORMATS)](path, key_names)


def open_table(path: Path, key_names: Collection[str]) -> Table:
    first, *others = open_tables(path, key_names)
    if others:
        raise TodoliteError(f"{path} has a table on each of {len(others) + 1} sheets. Keep only one.")
    return first


def read_columns(path: Path, names: Sequence[str]) -> list[dict[str, str]]:
    """Return the named columns of each row, keyed as given."""
    table = open_table(path, names)
    positions = [table.require(name, f"Give it a header that names {', '.join(names)}.") for name in names]
    return [dict(zip(names, cells, strict=True)) for _, cells in table.records(positions)]


def supported_suffix(path: Path, suffixes: Collection[str]) -> str:
    """Return the lower-case suffix of an existing file, which must be one of `suffixes`."""
    require_file(path)
    if path.suffix.lower() not in suffixes:
        raise TodoliteError(f"{path} is not a supported file type. Save it as one of {', '.join(suffixes)}.")
    return path.suffix.lower()
