"""Parquet files, read a batch at a time."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.readers.files import empty_file
from todolite.readers.tables.columns import Rows, Table, filled_rows


def open_parquet(path: Path, key_names: Collection[str]) -> list[Table]:
    import pyarrow.parquet as pq

    if path.stat().st_size == 0:
        raise empty_file(path)
    with _explained(path):
        columns = pq.read_schema(path).names

    def select(positions: Sequence[int]) -> Rows:
        names = [columns[at] for at in positions]
        with _explained(path), pq.ParquetFile(path) as file:
            records = (record for batch in file.iter_batches(columns=names) for record in batch.to_pylist())
            # NaN, which differs from itself, is how data frames write a missing value.
            yield from filled_rows([v if v == v else None for v in map(each.get, names)] for each in records)

    return [Table(path, columns, select)]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, UnicodeDecodeError) as error:
        cause = " ".join(str(error).split())
        raise TodoliteError(f"{path} is not a readable Parquet file ({cause}). Export it again.") from error
