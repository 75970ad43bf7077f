"""The ways in which people and apps write that a to-do is finished."""

import re
from functools import lru_cache

_FINISHED = {
    *("done", "completed", "complete", "finished", "closed", "resolved", "archived", "erledigt"),
    *("cancelled", "canceled", "abandoned", "x", "[x]", "✓", "✔", "✅", "☑"),
}
_YES = re.compile(r"true|yes|y|wahr|ja|-?1(?:[.,]0+)?|100(?:[.,]0+)? ?%?")
_DATE = re.compile(r"[1-9]\d?[-/. ]\w+[-/. ]\d\d|[1-9],? \d{4}|\d{4}[-/.]\d|^\d{8}")


@lru_cache(maxsize=256)
def is_finished(status: str) -> bool:
    """Read a status. Numbers say nothing here, since every app has its own."""
    return status.strip().rstrip("\ufe0f").lower() in _FINISHED


@lru_cache(maxsize=256)
def is_ticked(cell: str) -> bool:
    """Read a column such as "completed", which holds a yes or the date on which it happened."""
    cell = cell.strip().lower()[:40]
    return is_finished(cell) or bool(_YES.fullmatch(cell) or (_DATE.search(cell) and cell[:4] != "0000"))
