"""The rows that a stage leaves out: how many for each reason, and a random sample of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest

from todolite.core.hashing import text_hash

SAMPLE_SIZE = 200

Row = tuple[str, ...]  # a text, its list, and the part of it that was dropped: "" if the whole row was


class Drops(Counter[str]):
    """The sample does not depend on the rows' order, or on how they were split into chunks and shards."""

    def __init__(self, counts: Mapping[str, int] | None = None) -> None:
        super().__init__(counts)
        self._rows: dict[str, set[Row]] = {}

    def note(self, reason: str, text: str, list_name: str = "", part: str = "") -> None:
        self[reason] += 1
        self.sample(reason, [(text, list_name, part)])

    def sample(self, reason: str, rows: Iterable[Sequence[str]]) -> None:
        """Add rows that are counted already."""
        held = self._rows.setdefault(reason, set())
        held.update((*row, "", "")[:3] for row in rows)
        if len(held) > 8 * SAMPLE_SIZE:
            self._rows[reason] = set(_drawn(held))

    def absorb(self, other: "Drops") -> None:
        self.update(other)
        for reason, rows in other._rows.items():
            self.sample(reason, rows)

    def samples(self) -> dict[str, list[Row]]:
        return {reason: _drawn(rows) for reason, rows in sorted(self._rows.items()) if rows}


def _drawn(rows: Iterable[Row]) -> list[Row]:
    return nsmallest(SAMPLE_SIZE, rows, key=lambda row: text_hash("\0".join(row).rstrip("\0")))
