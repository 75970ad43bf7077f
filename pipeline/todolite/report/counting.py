"""Count values, with the same result on every run."""

import pyarrow as pa
import pyarrow.compute as pc


def commonest(texts: pa.Array | pa.ChunkedArray, limit: int) -> list[tuple[str, int]]:
    """Texts with their counts, ties in alphabetical order. Nulls are left out."""
    counts = pa.Table.from_struct_array(pc.value_counts(texts.drop_null()))
    top = counts.sort_by([("counts", "descending"), ("values", "ascending")]).slice(0, limit)
    return [(row["values"], row["counts"]) for row in top.to_pylist()]
