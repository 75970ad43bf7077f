"""Build Arrow arrays from their buffers. `pa.array` imports pandas, which every command would wait for."""

from collections.abc import Iterable, Sized
from itertools import accumulate, chain
from typing import Any

import numpy as np
import pyarrow as pa


def array(values: Iterable[Any], kind: pa.DataType) -> pa.Array:
    """Of texts, flags, 64-bit numbers, times, or lists of them. None is null."""
    values = list(values)
    valid = _bits([value is not None for value in values])

    def build(stored: pa.DataType, *buffers: Any, children: list[pa.Array] | None = None) -> pa.Array:
        data = list(map(pa.py_buffer, (valid, *buffers)))
        built = pa.Array.from_buffers(stored, len(values), data, children=children)
        return built if stored == kind else built.cast(kind)

    if pa.types.is_string(kind):
        texts = [(value or "").encode() for value in values]
        return build(kind, _offsets(texts), b"".join(texts))
    if pa.types.is_list(kind):
        lists = [value or [] for value in values]
        items = array(chain.from_iterable(lists), kind.value_type)
        return build(kind, _offsets(lists), children=[items])
    if pa.types.is_timestamp(kind):
        return build(kind, np.array(values, f"datetime64[{kind.unit}]").view(np.int64))
    if pa.types.is_boolean(kind):
        return build(kind, _bits(values))
    numbers = np.array([value or 0 for value in values], float if pa.types.is_floating(kind) else np.int64)
    return build(pa.from_numpy_dtype(numbers.dtype), numbers)


def _bits(flags: list[Any]) -> np.ndarray:
    return np.packbits(np.array(flags, bool), bitorder="little")


def _offsets(values: Iterable[Sized]) -> np.ndarray:
    return np.array([0, *accumulate(map(len, values))], np.int32)  # which raises an error past 2 GB
