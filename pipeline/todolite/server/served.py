"""An encoder that many requests share."""

import asyncio
from collections.abc import Iterable
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from todolite.core.normalise import normalise, normalise_list
from todolite.encoder.encoder import Encoder
from todolite.server.batching import TURN, Batcher
from todolite.server.metrics import Metrics
from todolite.server.running import stop_if_abandoned
from todolite.todos.calibrated import CalibratedEncoder


class Embedded(NamedTuple):
    vector: np.ndarray
    tokens: int


class ServedEncoder(Encoder):
    """Every vector comes through one batcher and one cache, for embeddings and commands alike."""

    def __init__(self, folder: Path, cache: int) -> None:
        super().__init__(folder, None, "cpu")
        self.folder.check_held_files()  # or their damage would show only in some client's request
        self.metrics, self.batcher = Metrics(), Batcher(self._embedded)
        self._cache: LRUCache[bytes, Embedded] = LRUCache(cache)  # which the batcher's thread alone uses

    def _embedded(self, given: list[tuple[str, str]]) -> list[Embedded]:
        todos = [(normalise(description), normalise_list(name)) for description, name in given]
        # With a hash for its key, an entry has a fixed size and holds no text.
        keys = [blake2b("\t".join(todo).encode(), digest_size=16).digest() for todo in todos]
        found = {key: self._cache[key] for key in keys if key in self._cache}
        if new := {key: todo for key, todo in zip(keys, todos, strict=True) if key not in found}:
            descriptions, lists = map(list, zip(*new.values(), strict=True))
            vectors = self.encode(descriptions, lists)
            encodings = self.runtime.tokenizer.encode(descriptions, lists)
            for key, vector, tokens in zip(new, vectors, encodings, strict=True):
                found[key] = Embedded(vector.copy(), len(tokens))  # a view would keep its whole batch
                if self._cache.maxsize:
                    self._cache[key] = found[key]
            self.metrics.batches.observe(len(new))
            self.metrics.cached.set(len(self._cache))
        self.metrics.hits.inc(len(keys) - len(new))
        return [found[key] for key in keys]


class CommandModel(CalibratedEncoder):
    """What a command's thread sees of the served encoder. Each call is a place at which it can be stopped."""

    def __init__(self, encoder: ServedEncoder) -> None:
        super().__init__(encoder)
        self._batcher, self._loop = encoder.batcher, asyncio.get_running_loop()

    def encode(self, descriptions: Iterable[str], lists: Iterable[str | None] | None = None) -> np.ndarray:
        descriptions = list(descriptions)
        names = [""] * len(descriptions) if lists is None else [name or "" for name in lists]
        todos, found = list(zip(descriptions, names, strict=True)), []
        for start in range(0, len(todos), TURN):
            stop_if_abandoned()
            asked = self._batcher.ask(todos[start : start + TURN])
            found += asyncio.run_coroutine_threadsafe(asked, self._loop).result()
        stop_if_abandoned()
        return np.array([each.vector for each in found], np.float32).reshape(-1, self.dimension)

    def opening(self, description: str, list_name: str) -> str:
        stop_if_abandoned()
        return super().opening(description, list_name)
