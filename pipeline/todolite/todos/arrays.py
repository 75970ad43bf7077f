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

    def build(*buffers: Any, children: list[pa.Array] | None = None) -> pa.Array:
        data = list(map(pa.py_buffer, (valid, *buffers)))
        return pa.Array.from_buffers(kind, len(values), data, children=children)

    if pa.types.is_string(kind):
        texts = [(value or "").encode() for value in values]
        return build(_offsets(texts), b"".join(texts))
    if pa.types.is_list(kind):
        lists = [value or [] for value in values]
        return build(_offsets(lists), children=[array(chain.from_iterable(lists), kind.value_type)])
    if pa.types.is_timestamp(kind):
        return build(np.array(values, f"datetime64[{kind.unit}]").view(np.int64))
    if pa.types.is_boolean(kind):
        return build(_bits(values))
    numbers = [value or 0 for value in values]
    return build(np.array(numbers, {pa.int64(): np.int64, pa.float64(): np.float64}[kind]))


def _bits(flags: list[Any]) -> np.ndarray:
    return np.packbits(np.array(flags, bool), bitorder="little")


def _offsets(values: Iterable[Sized]) -> np.ndarray:
    return np.array([0, *accumulate(map(len, values))], np.int32)  # which raises an error past 2 GB
