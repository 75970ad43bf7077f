"""What every table format hands over, and how its columns are found by name."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from todolite.corpus.normalise import normalise
from todolite.errors import TodoliteError

Rows = Iterator[tuple[int, Sequence[object]]]

_SEPARATORS = re.compile(r"[\s_\-\"]+")
_MAX_LISTING = 300


def fold(name: str) -> str:
    """Make "Task Name", "task_name" and "TaskName" the same name."""
    return _SEPARATORS.sub("", normalise(name))


@dataclass(frozen=True)
class Table:
    path: Path
    columns: Sequence[str]
    # Given column positions, yields the number and those values of each row that is not blank.
    select: Callable[[Sequence[int]], Rows]

    def find(self, names: Iterable[str]) -> int | None:
        """Return the position of the first of `names` that the table has."""
        folded = [fold(column) for column in self.columns]
        for name in names:
            if folded.count(fold(name)) > 1:
                raise TodoliteError(f"{self.path} has more than one column named '{name}'. Keep only one.")
            if fold(name) in folded:
                return folded.index(fold(name))
        return None

    def missing(self, what: str, fix: str) -> TodoliteError:
        """Return the error for a column that is not there."""
        found = ", ".join(repr(column.strip()) for column in self.columns)
        if len(found) > _MAX_LISTING:
            found = found[:_MAX_LISTING] + " ..."
        return TodoliteError(f"{self.path} has no {what} (columns found: {found}). {fix}")

    def records(self, positions: Sequence[int | None]) -> Iterator[tuple[int, list[str]]]:
        """Yield each row's number and its text at `positions`, with "" for a position of None."""
        present = sorted({position for position in positions if position is not None})
        row = None
        for row, values in self.select(present):
            cells = dict(zip(present, values, strict=True))
            yield row, ["" if at is None else self._text(cells[at], row, at) for at in positions]
        if row is None:
            raise TodoliteError(f"{self.path} has a header but no rows. Add rows to it, or export it again.")

    def _text(self, value: object, row: int, position: int) -> str:
        if isinstance(value, list | dict | bytes):
            raise TodoliteError(
                f"{self.path}, row {row}: '{self.columns[position]}' holds nested or binary data. "
                "Store plain text there, or use another column."
            )
        return "" if value is None else str(value)
