"""Write to-dos and their vectors as Parquet, a chunk at a time, and read those vectors back."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from todolite.core.atomic import replacing
from todolite.core.errors import TodoliteError
from todolite.core.normalise import normalise, normalise_list
from todolite.core.progress import progress
from todolite.encoder.encoder import BULK
from todolite.todos.calibrated import CalibratedEncoder, warn_of_unreadable
from todolite.todos.rows import SCHEMA, Row, row_table

CHUNK = 2 * BULK  # so that a GPU is used even where half of the rows are repeats
MADE_BY = b"todolite.encoder"  # a key of the file's metadata


def write_embeddings(rows: Iterator[Row], model: CalibratedEncoder, path: Path) -> int:
    """Return how many rows were written."""
    vector = pa.list_(pa.float32(), model.dimension)
    schema, count, unreadable = SCHEMA.insert(2, pa.field("embedding", vector)), 0, 0
    rows = iter(progress(rows, "embedding", "to-dos"))
    runtime, first = model.encoder.runtime, list(islice(rows, CHUNK))
    runtime.choose_device(is_bulk=len(first) >= BULK)
    schema, rows = schema.with_metadata({MADE_BY: runtime.identity}), chain(first, rows)
    with replacing(path) as draft, pq.ParquetWriter(draft, schema, use_dictionary=SCHEMA.names) as writer:
        while chunk := list(islice(rows, CHUNK)):
            vectors = model.encode([row.description for row in chunk], [row.list for row in chunk])
            numbers = pa.Array.from_buffers(pa.float32(), vectors.size, [None, pa.py_buffer(vectors)])
            embeddings = pa.FixedSizeListArray.from_arrays(numbers, type=vector)
            writer.write_table(row_table(chunk, embedding=embeddings).select(schema.names))
            count += len(chunk)
            unreadable += model.count_unreadable(row.description for row in chunk)
    warn_of_unreadable(unreadable)
    return count


def read_embeddings(path: Path, model: CalibratedEncoder) -> dict[tuple[str, str], np.ndarray]:
    """By normalised description and list, so the file may hold other to-dos, or lack some."""
    fix = "Write it again with `todolite embed`, and this model."
    found: dict[tuple[str, str], np.ndarray] = {}
    try:
        with path.open("rb") as stream, pq.ParquetFile(stream) as file:
            if not (made_by := (file.schema_arrow.metadata or {}).get(MADE_BY)):
                raise TodoliteError(f"{path} does not say which model made its vectors. {fix}")
            if made_by.decode() not in model.encoder.runtime.stand_ins:
                raise TodoliteError(f"{path} holds the vectors of another model, or another precision. {fix}")
            for chunk in file.iter_batches(CHUNK, columns=["description", "list", "embedding"]):
                if chunk["description"].null_count:
                    raise ValueError("a description is missing")
                texts = list(map(normalise, chunk["description"].to_pylist()))
                vectors = np.from_dlpack(chunk["embedding"].flatten()).reshape(len(texts), model.dimension)
                if not np.isfinite(vectors).all():
                    raise ValueError("a vector holds what is not a number")
                todos = zip(texts, map(normalise_list, chunk["list"].to_pylist()), strict=True)
                found.update(zip(todos, model.blanked(vectors, texts), strict=True))
    except (OSError, KeyError, ValueError, pa.ArrowException) as error:
        raise TodoliteError(f"Cannot read the vectors in {path} ({error}). {fix}") from error
    return found
