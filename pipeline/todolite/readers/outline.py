"""Find the parents of items that come in order, each with its depth."""

from typing import Generic, TypeVar

Item = TypeVar("Item")


class Outline(Generic[Item]):
    def __init__(self, root: Item) -> None:
        self._open = [(-1, root)]

    def above(self, depth: int) -> Item:
        """Close the items at this depth or deeper, and return the one that is left open."""
        while self._open[-1][0] >= depth:
            self._open.pop()
        return self._open[-1][1]

    def add(self, depth: int, item: Item) -> Item:
        """Open an item, and return its parent."""
        parent = self.above(depth)
        self._open.append((depth, item))
        return parent
