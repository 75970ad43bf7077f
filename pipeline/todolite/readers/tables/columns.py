"""What every table format hands over, and how its columns are found by name."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.core.normalise import normalise
from todolite.readers.files import NoDescriptionsError, NoTodosError
from todolite.readers.reporting import log
from todolite.readers.tables.translations import english

Rows = Iterator[tuple[int, Sequence[object]]]

FRAME_PATH = Path()  # A data frame has no file, so it has no file name to use as a list.

_SEPARATORS = re.compile(r"[\s_\-\"]+")
_UNNAMED_SHEET = re.compile(r"(?:sheet|table|tabelle|feuil|feuille|hoja|foglio|blad) ?\d*", re.IGNORECASE)
_MAX_LISTING = 300


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """Make "Task Name", "task_name" and "TaskName" the same name."""
    return _SEPARATORS.sub("", normalise(name))


def spellings(header: str) -> set[str]:
    """Return a header folded, as it is written and in English."""
    return {fold(header), fold(english(header) or header)}


def fold_keys(record: Mapping[str, object]) -> dict[str, object]:
    return {fold(key): value for key, value in record.items()}


def as_text(value: object) -> str:
    """Write a value as it was typed: spreadsheets and data frames store 7 as 7.0."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def filled_rows(rows: Iterable[Sequence[object]]) -> Rows:
    return ((n, row) for n, row in enumerate(rows, 1) if any(value not in (None, "") for value in row))


@dataclass(frozen=True)
class Table:
    path: Path
    columns: Sequence[str]
    # Given column positions, yields the number and those values of each row that is not blank.
    select: Callable[[Sequence[int]], Rows] = lambda positions: iter(())
    sheet: str = ""  # Its name, if it is one of several tables in a workbook.

    def __str__(self) -> str:
        if self.path == FRAME_PATH:
            return "The DataFrame"
        return f"{self.path}, sheet '{self.sheet}'" if self.sheet else str(self.path)

    @property
    def sheet_list(self) -> str:
        """A sheet's name, if it sets the sheet apart from others and someone chose it."""
        return "" if _UNNAMED_SHEET.fullmatch(self.sheet) else self.sheet

    def has(self, *names: str) -> bool:
        return all(self.positions([name]) for name in names)

    def find(self, names: Iterable[str]) -> int | None:
        """Return the position of the first of `names` that the table has."""
        for name in names:
            if len(self._by_name.get(fold(name), ())) > 1:
                raise TodoliteError(f"{self} has more than one column named '{name}'. Keep only one.")
            if found := self.positions([name]):
                return found[0]
        return None

    def require(self, name: str, fix: str) -> int:
        if (position := self.find([name])) is None:
            raise self.missing(f"column '{name}'", fix)
        return position

    def positions(self, names: Iterable[str]) -> list[int]:
        """Return every column with one of `names`, in their order: Jira writes one for each label."""
        found = (self._by_name.get(key) or self._by_english.get(key, ()) for key in map(fold, names))
        return list(dict.fromkeys(chain.from_iterable(found)))

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        return grouped((fold(column), at) for at, column in enumerate(self.columns))

    @cached_property
    def _by_english(self) -> dict[str, list[int]]:
        return grouped((fold(name), at) for at, name in enumerate(map(english, self.columns)) if name)

    def missing(self, what: str, fix: str, kind: type[TodoliteError] = TodoliteError) -> TodoliteError:
        """Return the error for a column that is not there."""
        found = ", ".join(repr(column.strip()) for column in self.columns)
        if len(found) > _MAX_LISTING:
            found = found[:_MAX_LISTING] + " ..."
        return kind(f"{self} has no {what} (columns found: {found}). {fix}")

    def lacks_value(self, name: str) -> TodoliteError:
        """Return the error for a column to predict that is not there."""
        return self.missing(f"column '{name}'", "Name one of those instead.", NoDescriptionsError)

    def records(
        self,
        positions: Sequence[int | None],
        extras: Sequence[int | None] = (),
        whole: Sequence[int | None] = (),
    ) -> Iterator[tuple[int, list[Any]]]:
        """Yield each row's number and its text at `positions` and `extras`, with "" for None.

        Nested data is an error at `positions`. At `extras`, which nobody asked for, it is a warning.
        The cells at `whole` come last, and are left nested.
        """
        wanted = [*positions, *extras, *whole]
        present = sorted({at for at in wanted if at is not None})
        order = [-1 if at is None else present.index(at) for at in wanted]
        nested: set[int] = set()

        def text(value: object, row: int, at: int) -> object:
            if not isinstance(value, list | tuple | set | dict | bytes):
                return as_text(value)
            if at in positions:
                raise TodoliteError(
                    f"{self}, row {row}: '{self.columns[at]}' holds nested or binary data. "
                    "Store plain text there, or use another column."
                )
            if at in whole and at not in extras:
                return value
            nested.add(at)
            return ""

        row = None
        for row, values in self.select(present):
            cells = [v if type(v) is str else text(v, row, present[n]) for n, v in enumerate(values)]
            cells.append("")
            yield row, [cells[n] for n in order]
        if row is None:
            raise NoTodosError(f"{self} has a header but no rows. Add rows to it, or export it again.")
        for at in sorted(nested):
            log.warning(
                "%s: nested data in '%s' is not read. Store plain text there.", self, self.columns[at]
            )
