"""Read a column of values, whether Python, NumPy, pandas or Arrow holds it. Imports none of them."""

import sys
from collections.abc import Iterable, Mapping, Sized
from typing import Any


def as_list(column: Iterable[object], advice: str, nested: bool = False) -> list[Any]:
    """The values in order, with None for each that is missing. `advice` ends the error for a non-column.

    With `nested`, a value may be a list.
    """
    is_table = isinstance(column, Mapping) and any(map(_is_nested, column.values()))
    if is_table or isinstance(column, str) or len(getattr(column, "shape", ())) > 1:
        raise TypeError(f"Expected a column of texts, and got a whole {type(column).__name__}. {advice}")
    return [value if type(value) is str else _plain(value, nested) for value in column]


def is_frame(value: object) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def _plain(value: Any, nested: bool) -> object:
    value = value.as_py() if hasattr(value, "as_py") else value
    if _is_nested(value):
        if nested:
            return list(value)
        raise TypeError(f"Expected a text, and got {value!r}. Give descriptions and lists separately.")
    # NaN and NaT differ from themselves, and pd.NA refuses to say.
    return None if type(value).__name__ == "NAType" or value != value else value


def _is_nested(value: object) -> bool:
    return isinstance(value, Sized) and not isinstance(value, str | bytes)
