"""Memoise a function of many texts whose values are plain data."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from todolite.core.memo import Memo

_encode = json.JSONEncoder(separators=(",", ":")).encode


def look_up_json(
    memo: Memo | None, keys: Sequence[str], compute: Callable[[list[str]], Iterable[Any]]
) -> list[Any]:
    """A value for each key, with lists for tuples. They are decoded in one call, however many they are."""
    stored = (memo or Memo()).look_up(keys, lambda new: (_encode(each).encode() for each in compute(new)))
    return json.loads(b"[%b]" % b",".join(stored))
