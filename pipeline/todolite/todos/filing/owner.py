"""One owner's rows, as the examples that a ranker or an estimate learns from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from todolite.core.grouping import grouped
from todolite.core.normalise import DEFAULT_LIST, normalise, normalise_list
from todolite.core.titles import split_prefix
from todolite.todos.filing.amounts import estimates
from todolite.todos.filing.history import Example, Model
from todolite.todos.filing.ranker import Ranker
from todolite.todos.filing.timeline import timeline
from todolite.todos.memory import Memory
from todolite.todos.rows import Row

KEPT_RANKERS = 8  # each takes up to 20 MB


class Task(NamedTuple):
    """To-dos to label that have the same kinds of details, with the examples to learn from."""

    places: list[int]  # among all that are to be labelled
    kinds: tuple[bool, ...]
    known: list[Example]
    known_times: np.ndarray
    new: list[Example]
    times: np.ndarray


class Owner:
    def __init__(self, rows: Sequence[Row], labels: Sequence[str], memory: Memory, of_lists: bool) -> None:
        """A row's label is empty if it has none. With `of_lists`, the labels are the rows' lists."""
        self._rows, self._labels, self._memory, self._of_lists = rows, labels, memory, of_lists
        self._model = Model(
            memory.in_inbox, memory.model.centre, memory.model.trained_on if of_lists else None
        )

    def rank(self, asked: Sequence[int] = (), new: Sequence[Row] = ()) -> list[tuple[str | None, float]]:
        """Give the likeliest label and its probability, for the rows `asked` about and then the `new`."""
        answers: list[tuple[str | None, float]] = [(None, 0.0)] * (len(asked) + len(new))
        pairs = zip(self._rows, self._labels, strict=True)
        empty, rankers = (
            sorted({label for row, label in pairs if label and not row.description}),
            self._memory.rankers,
        )
        for task in self._tasks(asked, new):
            # It is taken out while it changes, since other threads may share the memory.
            ranker = rankers.pop(key := (self._rows[0].user, self._of_lists, task.kinds), None)
            if not (ranker and ranker.catch_up(task.known, task.known_times, empty)):
                ranker = Ranker(task.known, task.known_times, empty, self._model)
            for place, answer in zip(task.places, ranker.best(task.new, task.times), strict=True):
                answers[place] = answer
            rankers[key] = ranker
            for key in list(rankers)[:-KEPT_RANKERS]:
                rankers.pop(key, None)
        return answers

    def estimate(self, asked: Sequence[int]) -> np.ndarray:
        """Give the median, low and high of the rows `asked` about, or NaN if there is nothing to go by."""
        found = np.full((len(asked), 3), np.nan)
        for task in self._tasks(asked, ()):
            if task.known:
                found[task.places] = estimates(*task[2:], self._model)
        return found

    def _tasks(self, asked: Sequence[int], new: Sequence[Row]) -> Iterator[Task]:
        """A kind of detail that a to-do lacks is hidden in its examples, or the weights would count on it."""
        if not any(self._labels):
            return
        rows, times = [*self._rows, *new], timeline(self._rows, len(new))
        asked, read = [*asked, *range(len(self._rows), len(rows))], self._memory.cached(_example)
        known = [at for at, label in enumerate(self._labels) if label and rows[at].description]
        for kinds, places in grouped(
            (self._kinds(rows[at]), place) for place, at in enumerate(asked)
        ).items():
            # Of to-dos that share a place, the hash chooses the order, and not the file.
            dated = zip(times[known].tolist(), known, strict=True)
            found = sorted({(*time, *read((rows[at], kinds, self._labels[at]))) for time, at in dated})
            own = [asked[place] for place in places]
            examples = [read((rows[at], kinds, ""))[1] for at in own]
            known_times = np.array([each[:2] for each in found]).reshape(-1, 2)
            yield Task(places, kinds, [each[-1] for each in found], known_times, examples, times[own])

    def _kinds(self, row: Row) -> tuple[bool, ...]:
        return not self._of_lists and row.list != DEFAULT_LIST, bool(row.parent), bool(row.tags)


def _example(given: tuple[Row, tuple[bool, ...], str]) -> tuple[int, Example]:
    row, (has_list, has_parent, has_tags), label = given
    text = normalise(row.description)
    details = [("prefix", split_prefix(text)[0]), ("list", normalise_list(row.list) * has_list)]
    details += [("parent", normalise(row.parent or "") * has_parent)]
    details += [("tag", normalise(tag)) for tag in row.tags * has_tags]
    context = tuple(sorted({f"{kind} {value}" for kind, value in details if value}))
    return crc32(text.encode()), Example(text, context, label)
