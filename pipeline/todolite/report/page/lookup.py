"""Match rows across tables without leaving Arrow, so that a large corpus stays cheap."""

import pyarrow as pa
import pyarrow.compute as pc


def todo_keys(table: pa.Table) -> pa.ChunkedArray:
    """One text per row that stands for its description and list."""
    return pc.binary_join_element_wise(table["description"], table["list"], "\0")


def among(values: pa.ChunkedArray, wanted: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.is_in(values, value_set=wanted.combine_chunks())


def positions(values: pa.ChunkedArray, index: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.index_in(values, value_set=index.combine_chunks())
