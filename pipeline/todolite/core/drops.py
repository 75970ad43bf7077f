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
        """Count one row."""
        self.add(reason, 1, [(text, list_name, part)])

    def add(self, reason: str, count: int, sample: Iterable[Sequence[str]] = ()) -> None:
        """Count many rows, of which `sample` has some. Every count goes through here."""
        self[reason] += count
        held = self._rows.setdefault(reason, set())
        held.update((*row, "", "")[:3] for row in sample)
        if len(held) > 8 * SAMPLE_SIZE:
            self._rows[reason] = set(_drawn(held))

    def absorb(self, other: "Drops") -> None:
        for reason, count in other.items():
            self.add(reason, count, other._rows.get(reason, ()))

    def samples(self) -> dict[str, list[Row]]:
        return {reason: _drawn(rows) for reason, rows in sorted(self._rows.items()) if rows}


def _drawn(rows: Iterable[Row]) -> list[Row]:
    return nsmallest(SAMPLE_SIZE, rows, key=lambda row: text_hash("\0".join(row).rstrip("\0")))
