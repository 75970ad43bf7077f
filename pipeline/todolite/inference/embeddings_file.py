"""Write to-dos and their vectors as Parquet, a chunk at a time."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from todolite.corpus.normalise import DEFAULT_LIST
from todolite.corpus.readers import Todo
from todolite.errors import TodoliteError
from todolite.inference.encoder import Encoder
from todolite.progress import progress

CHUNK = 4096


def write_embeddings(todos: Iterator[Todo], encoder: Encoder, path: Path) -> int:
    """Return how many rows were written. `path` is replaced only once all of them are."""
    vector = pa.list_(pa.float32(), encoder.dimension)
    schema = pa.schema({"description": pa.string(), "list": pa.string(), "embedding": vector})
    draft, count = path.with_name(f".{path.name}.part"), 0
    todos = iter(progress(todos, "embedding", "to-dos"))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with pq.ParquetWriter(draft, schema) as writer:
            while chunk := list(islice(todos, CHUNK)):
                descriptions = [_storable(todo.description) for todo in chunk]
                lists = [_storable(todo.list_name) or DEFAULT_LIST for todo in chunk]
                vectors = pa.FixedSizeListArray.from_arrays(
                    encoder.encode(descriptions, lists).ravel(), type=vector
                )
                writer.write_table(pa.table([descriptions, lists, vectors], schema=schema))
                count += len(chunk)
        draft.replace(path)
    except OSError as error:
        raise TodoliteError(
            f"Cannot write {path} ({error}). Free some space, or write it elsewhere."
        ) from error
    finally:
        if draft.exists():
            draft.unlink()
    return count


def _storable(text: str) -> str:
    # JSON can hold half of a surrogate pair, which Arrow cannot store.
    return text.strip().encode(errors="replace").decode()
