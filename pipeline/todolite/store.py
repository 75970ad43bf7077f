"""Tables that may not fit in memory. DuckDB joins and sorts them, and Python meets a chunk at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import pyarrow as pa

from todolite.core.drops import SAMPLE_SIZE, Drops
from todolite.core.progress import cores

T = TypeVar("T")
TableLike: TypeAlias = pa.Table | Path | list[Path]  # a table, or Parquet files

CHUNK = 32_768
MEMORY, MAX_THREADS = "2GB", 4  # each thread needs a share of the memory


class Store:
    """Queries name no user text: it goes in as tables and parameters."""

    def __init__(self, scratch: Path | None = None) -> None:
        """What exceeds `MEMORY` goes to the folder `scratch`."""
        import duckdb

        self._connection = duckdb.connect(
            config={
                "memory_limit": MEMORY,
                "temp_directory": str(scratch or ""),
                "threads": min(cores(), MAX_THREADS),
                "preserve_insertion_order": False,
                "autoinstall_known_extensions": False,
            }
        )
        self.run("SET enable_progress_bar = false")

    def add(self, **sources: TableLike) -> None:
        for name, source in sources.items():
            if isinstance(source, pa.Table):
                self.fill(name, [source])
            else:
                files = source if isinstance(source, list) else [source]
                self._connection.read_parquet(list(map(str, files)), union_by_name=True).create_view(name)

    def fill(self, name: str, chunks: Iterable[pa.Table]) -> None:
        for number, chunk in enumerate(chunks):
            self._connection.register("chunk", chunk)
            self.run(
                f"INSERT INTO {name} FROM chunk"
                if number
                else f"CREATE OR REPLACE TABLE {name} AS FROM chunk"
            )
        self._connection.unregister("chunk")

    def run(self, query: str, **parameters: object) -> list[Any]:
        return self._connection.execute(query, parameters).fetchall()

    def count(self, rows: str, **parameters: object) -> int:
        return self.run(f"SELECT count(*) FROM {rows}", **parameters)[0][0]

    def note(self, dropped: Drops, reason: str, query: str, **parameters: object) -> None:
        """Count the query's rows as dropped. Each is a text, its list and perhaps a part."""
        if count := self.count(f"({query})", **parameters):
            drawn = f"FROM ({query}) own(text, context) ORDER BY sha256(text || chr(0) || context)"
            dropped.add(reason, count, self.run(f"{drawn} LIMIT {SAMPLE_SIZE}", **parameters))

    def rows(self, query: str, **parameters: object) -> Iterator[tuple[Any, ...]]:
        with self._connection.cursor() as cursor:
            cursor.execute(query, parameters)
            while rows := cursor.fetchmany(CHUNK):
                yield from rows

    def tables(self, query: str, schema: pa.Schema | None = None, **parameters: object) -> Iterator[pa.Table]:
        """At least one chunk. DuckDB's own sizes vary with its threads, and would show in a file's bytes."""
        with self._connection.cursor() as cursor:
            reader = cursor.sql(query, params=parameters).to_arrow_reader(CHUNK)
            held = reader.schema.empty_table()
            for batch in reader:
                held = pa.concat_tables([held, pa.table(batch)])
                while len(held) > CHUNK:
                    yield held[:CHUNK].cast(schema or held.schema)
                    held = held[CHUNK:]
            yield held.cast(schema or held.schema)


def chunked(items: Iterable[T], size: int | None = None) -> Iterator[list[T]]:
    """At least one list, and only the first may be empty."""
    rest, size = iter(items), size or CHUNK
    yield list(islice(rest, size))
    while chunk := list(islice(rest, size)):
        yield chunk


def as_tables(rows: Iterable[Sequence[object]], schema: pa.Schema) -> Iterator[pa.Table]:
    for chunk in chunked(rows):
        yield pa.table(list(zip(*chunk, strict=True)), schema=schema) if chunk else schema.empty_table()


def tallied(chunks: Iterable[tuple[pa.Table, Drops]], dropped: Drops) -> Iterator[pa.Table]:
    """Each chunk's table, while what it dropped is added to `dropped`."""
    for table, own in chunks:
        dropped.absorb(own)
        yield table
