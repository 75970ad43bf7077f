"""Versioned Parquet files, each with the count of rows that its stage dropped."""

import json
from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from todolite.errors import TodoliteError

SCHEMA_VERSION = 1
VERSION_KEY = b"todolite.schema_version"
DROPPED_KEY = b"todolite.dropped"


def write_table(path: Path, table: pa.Table, dropped: Mapping[str, int] | None = None) -> None:
    reasons = {reason: count for reason, count in sorted((dropped or {}).items()) if count}
    metadata = {VERSION_KEY: str(SCHEMA_VERSION), DROPPED_KEY: json.dumps(reasons)}
    pq.write_table(table.replace_schema_metadata(metadata), path, compression="zstd")


def read_table(path: Path) -> pa.Table:
    if not path.is_file():
        raise TodoliteError(f"{path} does not exist. Build it with `snakemake --cores all` or `dvc repro`.")
    try:
        table = pq.read_table(path)
    except (pa.ArrowException, OSError) as error:
        raise TodoliteError(f"{path} is not a whole Parquet file. Run the pipeline to rebuild it.") from error
    version = int((table.schema.metadata or {}).get(VERSION_KEY, SCHEMA_VERSION))
    if version > SCHEMA_VERSION:
        raise TodoliteError(f"{path} has schema version {version}, from a newer todolite. Upgrade todolite.")
    return table


def dropped_rows(table: pa.Table) -> dict[str, int]:
    return json.loads((table.schema.metadata or {}).get(DROPPED_KEY, "{}"))
