"""Versioned Parquet files, each with the count of rows that its stage dropped."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from todolite.core.drops import Drops
from todolite.core.errors import TodoliteError

SCHEMA_VERSION = 1
VERSION_KEY = b"todolite.schema_version"
DROPPED_KEY, SAMPLES_KEY = b"todolite.dropped", b"todolite.dropped_samples"


def write_table(
    path: Path, table: pa.Table | Iterable[pa.Table], dropped: Mapping[str, int] | None = None
) -> int:
    """Return the number of rows. `dropped` is read last, so it may be counted as the chunks are made."""
    if isinstance(table, pa.Table):
        pq.write_table(table.replace_schema_metadata(_metadata(dropped)), path, compression="zstd")
        return len(table)
    chunks, rows = iter(table), 0
    first = next(chunks)
    # A stored Arrow schema would hide the metadata that is added at the end.
    with pq.ParquetWriter(path, first.schema, compression="zstd", store_schema=False) as writer:
        for chunk in filter(len, chain([first], chunks)):
            writer.write_table(chunk.combine_chunks())
            rows += len(chunk)
        writer.add_key_value_metadata(_metadata(dropped))
    return rows


def read_table(path: Path, columns: Sequence[str] | None = None, filters: Any = None) -> pa.Table:
    schema = read_schema(path)
    try:  # on no rows first, so that a wrong question is not taken for a damaged file
        matching = schema.empty_table().filter(
            pq.filters_to_expression(pc.scalar(True) if filters is None else filters)
        )
        matching.select(columns or [])
    except (pa.ArrowException, KeyError, ValueError, TypeError) as error:
        raise TodoliteError(
            f"Cannot select that from {path} ({str(error).splitlines()[0]}). "
            f"Give lists of columns and filters from among {', '.join(schema.names)}."
        ) from error
    try:
        return pq.read_table(path, columns=columns, filters=filters)
    except (pa.ArrowException, OSError) as error:
        raise _damaged(path) from error


def read_schema(path: Path) -> pa.Schema:
    """It is at the file's end, so a file that was cut short has none."""
    if not path.is_file():
        raise TodoliteError(f"{path} does not exist. Build it with `snakemake --cores all` or `dvc repro`.")
    try:
        schema = pq.read_schema(path)
    except (pa.ArrowException, OSError) as error:
        raise _damaged(path) from error
    version = int((schema.metadata or {}).get(VERSION_KEY, SCHEMA_VERSION))
    if version > SCHEMA_VERSION:
        raise TodoliteError(f"{path} has schema version {version}, from a newer todolite. Upgrade todolite.")
    return schema


def dropped_rows(schema: pa.Schema) -> dict[str, int]:
    return json.loads((schema.metadata or {}).get(DROPPED_KEY, "{}"))


def dropped_samples(schema: pa.Schema) -> dict[str, list[list[str]]]:
    return json.loads((schema.metadata or {}).get(SAMPLES_KEY, "{}"))


def read_drops(path: Path) -> Drops:
    drops, samples = Drops(), dropped_samples(schema := read_schema(path))
    for reason, count in dropped_rows(schema).items():
        drops.add(reason, count, samples.get(reason, ()))
    return drops


def _metadata(dropped: Mapping[str, int] | None) -> dict[bytes, str]:
    reasons = {reason: count for reason, count in sorted((dropped or {}).items()) if count}
    samples = {SAMPLES_KEY: json.dumps(dropped.samples())} if isinstance(dropped, Drops) else {}
    return {VERSION_KEY: str(SCHEMA_VERSION), DROPPED_KEY: json.dumps(reasons)} | samples


def _damaged(path: Path) -> TodoliteError:
    return TodoliteError(f"{path} is not a whole Parquet file. Run the pipeline to rebuild it.")
