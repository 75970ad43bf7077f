"""No baseline embeds a to-do twice."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from todolite.core.memo import Memo
from todolite.evaluation.tasks import Encode

OpenMemo = Callable[..., Memo]  # from a module's name, and the values and files that its results depend on


def cached_encoder(load: Callable[[], Encode], memo: Memo) -> Encode:
    """`memo` is for this encoder alone. It is loaded only if the memo lacks a to-do."""
    load = cache(load)

    def compute(keys: list[str]) -> Iterator[bytes]:
        vectors = load()(*map(list, zip(*map(json.loads, keys), strict=True)))
        return map(np.ndarray.tobytes, vectors.astype(np.float32))

    def encode(descriptions: Sequence[str], lists: Sequence[str]) -> np.ndarray:
        keys = list(map(json.dumps, zip(descriptions, lists, strict=True)))
        return np.array([np.frombuffer(each, np.float32) for each in memo.look_up(keys, compute)])

    return encode
