"""Parquet files, read a batch at a time."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

from todolite.core.errors import TodoliteError
from todolite.readers.files import empty_file
from todolite.readers.tables.columns import Rows, Table, filled_rows

if TYPE_CHECKING:
    from pyarrow import RecordBatch


def open_parquet(path: Path, key_names: Collection[str]) -> list[Table]:
    import pyarrow.parquet as pq

    if path.stat().st_size == 0:
        raise empty_file(path)
    with _explained(path):
        columns = pq.read_schema(path).names

    def select(positions: Sequence[int]) -> Rows:
        names = [columns[at] for at in positions]
        with _explained(path), pq.ParquetFile(path) as file:
            records = chain.from_iterable(map(_records, file.iter_batches(columns=names)))
            # NaN, which differs from itself, is how data frames write a missing value.
            yield from filled_rows([v if v == v else None for v in map(each.get, names)] for each in records)

    return [Table(path, columns, select)]


def _records(batch: "RecordBatch") -> list[dict[str, Any]]:
    """Times are cut to microseconds: Arrow needs pandas for nanoseconds, and the light install has none."""
    import pyarrow as pa

    columns = [
        each.cast(pa.timestamp("us", each.type.tz), safe=False)
        if pa.types.is_timestamp(each.type) and each.type.unit == "ns"
        else each
        for each in batch.columns
    ]
    return pa.record_batch(columns, batch.schema.names).to_pylist()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    from pyarrow import ArrowException

    try:
        yield
    except (ArrowException, OSError, UnicodeDecodeError) as error:
        cause = " ".join(str(error).split())
        raise TodoliteError(f"{path} is not a readable Parquet file ({cause}). Export it again.") from error
