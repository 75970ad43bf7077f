"""A pandas DataFrame as a table, read through its own methods so that pandas is not imported."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from todolite.readers.tables.columns import FRAME_PATH, Rows, Table, as_text, filled_rows, fold

if TYPE_CHECKING:
    import pandas


def frame_table(frame: "pandas.DataFrame") -> Table:
    columns = [(as_text(name), values) for name, values in frame.items()]
    # A named index is a column too, as it is once the frame is saved as Parquet.
    taken = {"", *(fold(name) for name, _ in columns)}
    for level, name in enumerate(map(as_text, frame.index.names)):
        if fold(name) not in taken:
            columns.append((name, frame.index.get_level_values(level)))

    def select(positions: Sequence[int]) -> Rows:
        chosen = (columns[at][1] for at in positions)
        return filled_rows(zip(*(map(_plain, each, each.isna()) for each in chosen), strict=True))

    return Table(FRAME_PATH, [name for name, _ in columns], select)


def _plain(value: object, is_missing: bool) -> object:
    """A column of objects can hold NumPy's own numbers and arrays."""
    return None if is_missing else value.tolist() if hasattr(value, "tolist") else value
