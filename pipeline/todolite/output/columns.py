"""Treat columns of any Arrow type alike: as plain values, lists of them, or text."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

LIST_SEPARATOR = " | "


def plain(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    """One array, of a type that Arrow's compute functions take."""
    values = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    if pa.types.is_dictionary(values.type):
        return values.dictionary_decode()
    if pa.types.is_string_view(values.type) or pa.types.is_null(values.type):
        return values.cast(pa.string())
    return values.cast(pa.float32()) if pa.types.is_float16(values.type) else values


def is_list(kind: pa.DataType) -> bool:
    return pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind)


def is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def is_text(kind: pa.DataType) -> bool:
    return pa.types.is_string(kind) or pa.types.is_large_string(kind)


def lengths(lists: pa.Array) -> np.ndarray:
    return pc.list_value_length(lists).fill_null(0).to_numpy()


def elements(values: pa.Array) -> pa.Array:
    """The values themselves, or all that their lists hold."""
    return elements(plain(values.flatten())) if is_list(values.type) else values


def as_text(values: pa.Array) -> pa.Array:
    if is_list(values.type):
        offsets = np.concatenate([[0], lengths(values).cumsum()])
        items = as_text(plain(values.flatten())).fill_null("")
        return pc.binary_join(pa.LargeListArray.from_arrays(offsets, items), LIST_SEPARATOR)
    if pa.types.is_timestamp(values.type):  # a spreadsheet reads no microseconds
        values = values.cast(pa.timestamp("s", values.type.tz), safe=False)
    try:
        return values.cast(pa.string())
    except pa.ArrowException:  # structs, maps, and bytes that are not UTF-8
        return pa.array([None if value is None else str(value) for value in values.to_pylist()], pa.string())
