"""Describe each column of a table. A list column is described by its elements."""

import pyarrow as pa
import pyarrow.compute as pc

from todolite.output.columns import as_text, commonest, elements, is_list, is_number, is_text, plain
from todolite.output.terminal import cell, print_table, shorten

COMMONEST = 5
VALUE_WIDTH = 28


def print_summary(table: pa.Table) -> None:
    rows = [[name, *_describe(plain(table[name]))] for name in table.column_names]
    print_table(None, ["column", "type", "nulls", "distinct", "values"], rows)


def _describe(column: pa.Array) -> list[str]:
    values = elements(column).drop_null()
    comparable = values if is_number(values.type) else as_text(values)
    is_vector = is_list(column.type) and pa.types.is_floating(values.type)
    distinct = "" if is_vector else f"{pc.count_distinct(comparable).as_py():,}"
    spread = _range(values) if is_number(values.type) else _commonest(comparable)
    return [_type_name(column.type), f"{column.null_count:,}", distinct, spread]


def _type_name(kind: pa.DataType) -> str:
    if is_list(kind):
        return f"{_type_name(kind.value_type)}[{getattr(kind, 'list_size', '')}]"
    return "text" if is_text(kind) else str(kind).partition("<")[0]


def _range(numbers: pa.Array) -> str:
    if not len(numbers):
        return ""
    low, mean, high = (cell(measure(numbers).as_py()) for measure in (pc.min, pc.mean, pc.max))
    return f"min {low}, mean {mean}, max {high}"


def _commonest(texts: pa.Array) -> str:
    counts = commonest(texts, COMMONEST)
    return ", ".join(f"{shorten(text, VALUE_WIDTH)} ({count:,})" for text, count in counts)
