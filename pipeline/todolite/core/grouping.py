"""Group values by key, in the order in which they come."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


def regrouped(groups: dict[K, list[V]], pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    """Return `groups` with more values, and leave them as they are."""
    return groups | {key: groups.get(key, []) + values for key, values in grouped(pairs).items()}
