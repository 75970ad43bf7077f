"""Open a table in any supported format."""

from collections.abc import Collection, Sequence
from pathlib import Path
from pkgutil import resolve_name

from todolite.core.errors import TodoliteError
from todolite.readers.files import require_file
from todolite.readers.tables.columns import Table

# Named, not imported, so that a CSV file does not wait for Arrow.
TABLE_FORMATS = {
    ".csv": "delimited:open_delimited",
    ".tsv": "delimited:open_delimited",
    ".xlsx": "xlsx:open_xlsx",
    ".json": "json_tables:open_json",
    ".jsonl": "json_tables:open_json_lines",
    ".ndjson": "json_tables:open_json_lines",
    ".parquet": "parquet:open_parquet",
}


def open_tables(path: Path, key_names: Collection[str]) -> list[Table]:
    """Open a file's tables. Where a header has to be found, it is the row that holds one of `key_names`."""
    opener = TABLE_FORMATS[supported_suffix(path, TABLE_FORMATS)]
    return resolve_name(f"todolite.readers.tables.{opener}")(path, key_names)


def open_table(path: Path, key_names: Collection[str]) -> Table:
    first, *others = open_tables(path, key_names)
    if others:
        raise TodoliteError(f"{path} has a table on each of {len(others) + 1} sheets. Keep only one.")
    return first


def read_columns(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[dict[str, str]]:
    """Return the named columns of each row, keyed as given. An absent optional column reads as ""."""
    names = [*required, *optional]
    table = open_table(path, required or optional)
    for name in required:
        if table.find([name]) is None:
            raise table.missing(f"column '{name}'", f"Give it a header that names {', '.join(required)}.")
    positions = [table.find([name]) for name in names]
    return [dict(zip(names, cells, strict=True)) for _, cells in table.records(positions)]


def supported_suffix(path: Path, suffixes: Collection[str]) -> str:
    """Return the lower-case suffix of an existing file, which must be one of `suffixes`."""
    require_file(path)
    if path.suffix.lower() == ".zip":
        raise TodoliteError(f"{path} is a ZIP archive. Unzip it, and give the path of the folder.")
    if path.suffix.lower() not in suffixes:
        raise TodoliteError(f"{path} is not a supported file type. Save it as one of {', '.join(suffixes)}.")
    return path.suffix.lower()
