"""Describe each column of a table. A list column is described by its elements."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from todolite.output.columns import as_text, elements, is_list, is_number, is_text, plain
from todolite.output.terminal import cell, print_table, shorten
from todolite.store import Store

COMMONEST = 5
VALUE_WIDTH = 28

_TOTALS = """
CREATE OR REPLACE TABLE totals AS
SELECT text, sum(size) AS size FROM counts WHERE place = $place GROUP BY text
"""
_COMMONEST = f"FROM totals ORDER BY size DESC, text LIMIT {COMMONEST}"


def print_summary(chunks: Iterable[pa.Table], store: Store) -> None:
    """Of at least one chunk. The distinct values may not fit in memory, so `store` counts them."""
    columns: list[_Column] = []

    def counts() -> Iterator[pa.Table]:
        for chunk in chunks:
            if not columns:
                columns.extend(map(_Column, chunk.column_names, map(plain, chunk.columns)))
            for place, column in enumerate(columns):
                texts, sizes = column.add(plain(chunk[place])).flatten()
                yield pa.table({"place": pa.repeat(place, len(texts)), "text": texts, "size": sizes})

    store.fill("counts", counts())
    rows = [column.describe(store, place) for place, column in enumerate(columns)]
    print_table(None, ["column", "type", "nulls", "distinct", "values"], rows)


class _Column:
    def __init__(self, name: str, example: pa.Array) -> None:
        kind = elements(example).type
        self._name, self._type, self._is_number = name, _type_name(example.type), is_number(kind)
        self._is_vector = is_list(example.type) and pa.types.is_floating(kind)
        self._nulls, self._numbers, self._sum = 0, 0, 0.0
        self._extremes: list[Any] = []

    def add(self, column: pa.Array) -> pa.StructArray:
        """Return the counts of its values, as texts."""
        values = elements(column).drop_null()
        self._nulls += column.null_count
        if self._is_number and len(values):
            self._numbers += len(values)
            self._sum += pc.sum(values.cast(pa.float64(), safe=False)).as_py()
            self._extremes += pc.min_max(values).values()
        return pc.value_counts(as_text(values[:0] if self._is_vector else values))

    def describe(self, store: Store, place: int) -> list[str]:
        store.run(_TOTALS, place=place)
        distinct = "" if self._is_vector else f"{store.count('totals'):,}"
        spread = self._range() if self._is_number else _commonest(store)
        return [self._name, self._type, f"{self._nulls:,}", distinct, spread]

    def _range(self) -> str:
        if not self._numbers:
            return ""
        low, high = map(cell, pc.min_max(pa.array(self._extremes)).as_py().values())
        return f"min {low}, mean {cell(self._sum / self._numbers)}, max {high}"


def _type_name(kind: pa.DataType) -> str:
    if is_list(kind):
        return f"{_type_name(kind.value_type)}[{getattr(kind, 'list_size', '')}]"
    return "text" if is_text(kind) else str(kind).partition("<")[0]


def _commonest(store: Store) -> str:
    return ", ".join(f"{shorten(text, VALUE_WIDTH)} ({count:,})" for text, count in store.run(_COMMONEST))
