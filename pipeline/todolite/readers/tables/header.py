"""Tell the header of a delimited file or a sheet from the titles above it and the records below."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from todolite.readers.tables.columns import fold, spellings

HEAD_ROWS = 30
TOTAL_LABELS = ("total", "grand total")

_MAX_TITLE_LINES = 3
_TOTALS = re.compile(r"(?:grand )?total *+[-\d.,%]++", re.IGNORECASE)


class Candidate(NamedTuple):
    """A row that could be the header. The lesser of two is the likelier: the wider, or else the earlier."""

    minus_width: int
    position: int


def find_header(rows: Sequence[Sequence[str]], key_names: Collection[str]) -> Candidate | None:
    """Return the likeliest row that holds one of `key_names` and has only titles above it."""
    keys = {fold(name) for name in key_names}
    named = (at for at, row in enumerate(rows) if any(keys & spellings(cell) for cell in row))
    return min((_candidate(rows, at) for at in named if _only_titles(rows[:at], rows[at])), default=None)


def likely_columns(rows: Sequence[list[str]]) -> list[str]:
    """Return the row to show as the columns of a table whose header was not recognised."""
    return max(rows, key=lambda row: min(filled(row), 2), default=[]) if any(map(filled, rows)) else []


def is_record(cells: list[str], header: list[str]) -> bool:
    """Tell a row from a blank one, a repeated header, a row of totals and the code fence of pasted text."""
    text = "".join(cells).strip()
    if not text or text == "```" or (cells == header and len(header) > 1):
        return False
    return not (_TOTALS.fullmatch(text) and cells[0].strip().lower() in TOTAL_LABELS and "" in cells)


def filled(row: Sequence[str]) -> int:
    return sum(1 for cell in row if cell.strip())


def _candidate(rows: Sequence[Sequence[str]], position: int) -> Candidate:
    width = max(at for at, cell in enumerate(rows[position], 1) if cell.strip())
    below = [row for row in rows[position + 1 :] if filled(row)]
    splits_rows = width > 1 and 2 * sum(len(row) > 1 for row in below) > len(below)
    # Width counts only in a real table: "name, address" may be a to-do in a single column.
    return Candidate(-width if splits_rows else 0, position)


def _only_titles(above: Sequence[Sequence[str]], header: Sequence[str]) -> bool:
    """Keep a data row that happens to say "todo" from passing as the header."""
    as_wide = [row for row in above if filled(row) >= filled(header)]
    touching = takewhile(filled, reversed(above))
    return len(as_wide) <= _MAX_TITLE_LINES and all(filled(row) < max(2, filled(header)) for row in touching)
