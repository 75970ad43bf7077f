"""Choose rows and columns."""

import math
import random
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from todolite.core.errors import TodoliteError
from todolite.output.columns import as_text, elements, is_list, is_number, is_text, lengths, plain
from todolite.output.terminal import cell

CONDITION = re.compile(r"([^=!~<>]+)(<=|>=|!=|==|=|~|<|>)(.*)", re.DOTALL)
COMPARISONS = {"=": "equal", "<": "less", ">": "greater", "<=": "less_equal", ">=": "greater_equal"}
Test = Callable[[pa.Array], pa.Array]
BATCH_ROWS = 16_384


class Selection:
    """The rows of a Parquet file that match, read a batch at a time."""

    def __init__(
        self, path: Path, conditions: Sequence[str], search: str | None, columns: str | None
    ) -> None:
        self._path, self._conditions, self._search = path, conditions, search
        self.total: int = pq.read_metadata(path).num_rows
        empty = filter_rows(pq.read_schema(path).empty_table(), conditions, search)  # mistakes show at once
        self._empty = empty if columns is None else choose_columns(empty, columns)
        tested = {parts[1].strip() for parts in map(CONDITION.fullmatch, conditions) if parts}
        self._tested = empty.column_names if search else sorted(tested)

    @cached_property
    def matching(self) -> int:
        return sum(map(len, self._matches(self._tested))) if self._tested else self.total

    def rows(self, sample: int | None, seed: int, limit: int | None) -> tuple[int, Iterator[pa.Table]]:
        """How many are chosen, and those in at least one chunk."""
        places: Sequence[int] = range(self.matching)
        if sample and sample < self.matching:
            places = sorted(random.Random(seed).sample(places, sample))
        return len(places := places[:limit]), self._at(places)

    def _at(self, places: Sequence[int]) -> Iterator[pa.Table]:
        yield self._empty
        start, names = 0, self._empty.column_names
        for chunk in self._matches(list(dict.fromkeys([*names, *self._tested]))) if places else ():
            own = places[bisect_left(places, start) : bisect_left(places, start + len(chunk))]
            if own:
                chosen = chunk.select(names)
                yield chosen if len(own) == len(chunk) else chosen.take([at - start for at in own])
            if (start := start + len(chunk)) > places[-1]:
                return

    def _matches(self, columns: list[str]) -> Iterator[pa.Table]:
        return (filter_rows(batch, self._conditions, self._search) for batch in self._batches(columns))

    def _batches(self, columns: list[str]) -> Iterator[pa.Table]:
        try:
            with pq.ParquetFile(self._path, pre_buffer=False) as file:
                yield from map(pa.table, file.iter_batches(BATCH_ROWS, columns=columns))
        except (pa.ArrowException, OSError) as error:
            raise TodoliteError(
                f"{self._path} is not a whole Parquet file. Run the pipeline to rebuild it."
            ) from error


def filter_rows(table: pa.Table, conditions: Sequence[str], search: str | None = None) -> pa.Table:
    """The rows that meet every condition and have `search` in some text column."""
    for condition in conditions:
        table = table.filter(_meets(table, condition))
    if search:
        found = np.zeros(len(table), bool)
        for values in map(plain, table.columns):
            if is_text(elements(values).type):
                found |= _any(values, _contains(search))
        table = table.filter(found)
    return table


def choose_columns(table: pa.Table, names: str) -> pa.Table:
    chosen = [_known(table, name, "--columns") for name in names.split(",") if name.strip()]
    if not chosen:
        raise TodoliteError(f"--columns names no column. {_choices(table)}")
    return table.select(list(dict.fromkeys(chosen)))


def _meets(table: pa.Table, condition: str) -> np.ndarray:
    option = f"--where {condition!r}"
    if not (parts := CONDITION.fullmatch(condition)):
        raise TodoliteError(
            f"{option} is not a condition. Write COLUMN=VALUE, or use != ~ < > <= >= in place of =. "
            "Put it in quotes, or the shell takes < and > for itself."
        )
    values = plain(table[_known(table, parts[1], option)])
    operator, value = "=" if parts[2] in ("==", "!=") else parts[2], parts[3].strip()
    if value:
        met = _any(values, _test(elements(values).type, operator, value, option))
    elif operator == "=":
        met = _is_empty(values)
    else:
        raise TodoliteError(f"{option} has no value. Add one, or write COLUMN= to find empty cells.")
    return ~met if parts[2] == "!=" else met


def _test(kind: pa.DataType, operator: str, value: str, option: str) -> Test:
    if operator == "~":
        return _contains(value)
    if is_number(kind):
        # At the column's own precision, so that a float32 0.9 equals "0.9".
        precision = kind if pa.types.is_floating(kind) else pa.float64()
        number = pa.scalar(_number(value, option), precision)
        compare = getattr(pc, COMPARISONS[operator])
        return lambda values: compare(values.cast(precision, safe=False), number)
    if operator != "=":
        raise TodoliteError(
            f"{option}: {operator} compares numbers, and the column is {kind}. Use = != or ~."
        )
    if pa.types.is_boolean(kind) and (value := value.lower()) not in ("true", "false"):
        raise TodoliteError(f"{option}: the column is boolean. Compare it with true or false.")
    return lambda values: pc.equal(as_text(values), _storable(value))


def _number(value: str, option: str) -> float:
    with suppress(ValueError):
        if not math.isnan(number := float(value)):
            return number
    raise TodoliteError(f"{option}: the column holds numbers. Give a number in place of {value!r}.")


def _contains(text: str) -> Test:
    return lambda values: pc.match_substring(as_text(values), _storable(text), ignore_case=True)


def _storable(text: str) -> str:
    # An argument that is not UTF-8 arrives with lone surrogates, which Arrow refuses.
    return text.encode(errors="backslashreplace").decode()


def _any(values: pa.Array, test: Test) -> np.ndarray:
    """For each row, whether its value, or any element of its list, passes."""
    if not is_list(values.type):
        return test(values).fill_null(False).to_numpy(zero_copy_only=False)
    row_of_element = np.repeat(np.arange(len(values)), lengths(values))
    passed = np.zeros(len(values), bool)
    passed[row_of_element[_any(plain(values.flatten()), test)]] = True
    return passed


def _is_empty(values: pa.Array) -> np.ndarray:
    if is_list(values.type):
        return lengths(values) == 0
    empty = pc.equal(values, "").fill_null(True) if is_text(values.type) else values.is_null(nan_is_null=True)
    return empty.to_numpy(zero_copy_only=False)


def _known(table: pa.Table, name: str, option: str) -> str:
    if (name := name.strip()) in table.column_names:
        return name
    guess = "".join(f" Did you mean {close!r}?" for close in get_close_matches(name, table.column_names, 1))
    raise TodoliteError(f"{option}: there is no column {name!r}.{guess} {_choices(table)}")


def _choices(table: pa.Table) -> str:
    return f"Choose from {', '.join(map(cell, table.column_names))}."
