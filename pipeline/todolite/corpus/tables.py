"""Open a table in any supported format."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from todolite.corpus.columns import Table
from todolite.corpus.delimited import open_delimited
from todolite.corpus.files import require_file
from todolite.corpus.jsonl import open_jsonl
from todolite.corpus.parquet import open_parquet
from todolite.errors import TodoliteError

TABLE_FORMATS: dict[str, Callable[[Path, Collection[str]], Table]] = {
    ".csv": open_delimited,
    ".tsv": open_delimited,
    ".jsonl": open_jsonl,
    ".ndjson": open_jsonl,
    ".parquet": open_parquet,
}


def open_table(path: Path, key_names: Collection[str]) -> Table:
    """Open a table. Where a header has to be found, it is the row that holds one of `key_names`."""
    return TABLE_FORMATS[supported_suffix(path, TABLE_FORMATS)](path, key_names)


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
    if path.suffix.lower() not in suffixes:
        raise TodoliteError(f"{path} is not a supported file type. Save it as one of {', '.join(suffixes)}.")
    return path.suffix.lower()
