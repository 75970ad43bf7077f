"""Lay some settings over others."""

from collections.abc import Mapping, MutableMapping
from typing import Any


def merge(changes: Mapping[Any, Any], into: MutableMapping[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, Mapping) and isinstance(into.get(key), Mapping):
            merge(value, into[key])
        elif key not in into or into[key] != value:
            into[key] = value
