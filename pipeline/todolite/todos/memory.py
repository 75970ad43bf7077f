"""What has been worked out about each text, kept while the to-dos around it change."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from todolite.core.normalise import DEFAULT_LIST
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.duplicates.confidence import Seen
from todolite.todos.duplicates.find import Todo
from todolite.todos.filing.ranker import Ranker
from todolite.todos.search import SearchIndex

SPARE = 1000  # texts that are no longer needed, and may be kept however few the others are

K = TypeVar("K")
V = TypeVar("V")


class Memory:
    def __init__(self, model: CalibratedEncoder, vectors: dict[Todo, np.ndarray]) -> None:
        self.model, self._vectors = model, vectors
        # The latest of each, which new to-dos can be added to.
        self.rankers: dict[object, Ranker] = {}
        self.index: SearchIndex | None = None
        self._results: dict[Callable, _Results] = {}
        self._passing = 0

    def vectors(self, todos: Sequence[Todo]) -> np.ndarray:
        """Of normalised to-dos. Only those that it has not met are embedded."""
        if new := [*dict.fromkeys(todo for todo in todos if todo not in self._vectors)]:
            vectors = self.model.embed([todo[0] for todo in new], [todo[1] for todo in new])
            self._vectors.update(zip(new, vectors, strict=True))
        found = np.array([self._vectors[todo] for todo in todos], np.float32)
        return found.reshape(len(todos), self.model.dimension)

    def in_inbox(self, texts: Sequence[str]) -> np.ndarray:
        return self.vectors([(text, DEFAULT_LIST) for text in texts])

    def see(self, todos: Sequence[Todo]) -> list[Seen]:
        return self.model.seen(self.vectors(todos))

    def cached(self, function: Callable[[K], V]) -> Callable[[K], V]:
        return self._results.setdefault(function, _Results(function)).__getitem__

    def is_cluttered_by(self, count: int) -> bool:
        """Count texts that may not be needed again: queries, and to-dos that are changed or removed."""
        self._passing += count
        # One may leave three vectors behind, which must not raise the bar as fast as they are counted.
        return self._passing > SPARE + len(self._vectors) // 4

    def only(self, todos: Iterable[Todo]) -> "Memory":
        """A new one for these to-dos alone, since other sets of to-dos may share this one."""
        keys = {key for todo in todos for key in (todo, (todo[0], DEFAULT_LIST), (todo[1], DEFAULT_LIST))}
        # A row that is not copied would keep its whole batch alive.
        return Memory(self.model, {key: self._vectors[key].copy() for key in keys & self._vectors.keys()})


class _Results(dict[K, V]):
    """Unlike `functools.cache`, it can be pickled."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        self[key] = result = self._function(key)
        return result
