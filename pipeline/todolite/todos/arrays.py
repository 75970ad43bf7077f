"""Build Arrow arrays from their buffers. `pa.array` imports pandas, which every command would wait for."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa


def array(values: Iterable[Any], kind: pa.DataType) -> pa.Array:
    """Of texts, flags, 64-bit numbers, times, or lists of them. None is null."""
    values = list(values)
    valid = np.packbits(np.array([value is not None for value in values], bool), bitorder="little")

    def build(stored: pa.DataType, *buffers: Any, children: list[pa.Array] | None = None) -> pa.Array:
        data = list(map(pa.py_buffer, (valid, *buffers)))
        built = pa.Array.from_buffers(stored, len(values), data, children=children)
        return built if stored == kind else built.cast(kind)

    if pa.types.is_string(kind):
        texts = [(value or "").encode() for value in values]
        return build(pa.large_string(), np.cumsum([0, *map(len, texts)]), b"".join(texts))
    if pa.types.is_list(kind):
        lists = [value or [] for value in values]
        items = array(chain.from_iterable(lists), kind.value_type)
        return build(pa.large_list(items.type), np.cumsum([0, *map(len, lists)]), children=[items])
    if pa.types.is_timestamp(kind):
        return build(kind, np.array(values, f"datetime64[{kind.unit}]").view(np.int64))
    numbers = np.array([value or 0 for value in values], float if pa.types.is_floating(kind) else np.int64)
    return build(pa.from_numpy_dtype(numbers.dtype), numbers)
