"""One owner's rows, as the examples that a ranker or an estimate learns from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from todolite.core.grouping import grouped
from todolite.core.hashing import text_hash
from todolite.core.normalise import DEFAULT_LIST, normalise, normalise_list
from todolite.core.titles import split_prefix
from todolite.todos.filing.amounts import estimates
from todolite.todos.filing.history import Example, Model
from todolite.todos.filing.ranker import Ranker
from todolite.todos.filing.timeline import timeline
from todolite.todos.memory import Memory
from todolite.todos.rows import Row

KEPT_RANKERS = 8  # each takes up to 30 MB

Dated = tuple[list[Example], np.ndarray]  # with their times


class Details(NamedTuple):
    """What a to-do has besides its text. The rest is hidden in its examples, lest the weights count on it."""

    list: bool
    parent: bool
    tags: bool


class Owner:
    def __init__(self, rows: Sequence[Row], labels: Sequence[str], memory: Memory, of_lists: bool) -> None:
        """A row's label is empty if it has none. With `of_lists`, the labels are the rows' lists."""
        self._rows, self._labels, self._memory, self._of_lists = rows, labels, memory, of_lists
        learnt = memory.model.trained_on if of_lists else None
        self._model = Model(memory.in_inbox, memory.model.centre, learnt)

    def rank(self, asked: Sequence[int] = (), new: Sequence[Row] = ()) -> list[tuple[str | None, float]]:
        """Give the likeliest label and its probability, for the rows `asked` about and then the `new`."""
        answers: list[tuple[str | None, float]] = [(None, 0.0)] * (len(asked) + len(new))
        pairs, rankers = zip(self._rows, self._labels, strict=True), self._memory.rankers
        empty = sorted({label for row, label in pairs if label and not row.description})
        for details, places, known, unknown in self._batches(asked, new):
            # It is taken out while it changes, since other threads may share the memory.
            ranker = rankers.pop(key := (self._rows[0].user, self._of_lists, details), None)
            if not (ranker and ranker.catch_up(*known, empty)):
                ranker = Ranker(*known, empty, self._model)
            for place, answer in zip(places, ranker.best(*unknown), strict=True):
                answers[place] = answer
            rankers[key] = ranker
            for old in list(rankers)[:-KEPT_RANKERS]:
                rankers.pop(old, None)
        return answers

    def estimate(self, asked: Sequence[int]) -> list[Sequence[float | None]]:
        """Give the median, low and high of the rows `asked` about, or None if there is nothing to go by."""
        found = np.full((len(asked), 3), None)
        for _, places, known, unknown in self._batches(asked, ()):
            if known[0]:
                found[places] = estimates(*known, *unknown, self._model)
        return found.tolist()

    def _batches(
        self, asked: Sequence[int], new: Sequence[Row]
    ) -> Iterator[tuple[Details, list[int], Dated, Dated]]:
        """Group the to-dos to label by their details. Yield their places, the examples for them, and them."""
        if not any(self._labels):
            return
        rows, labels = [*self._rows, *new], [*self._labels, *[""] * len(new)]
        times, asked = timeline(self._rows, len(new)), [*asked, *range(len(self._rows), len(rows))]
        known = [at for at, label in enumerate(labels) if label and rows[at].description]
        read = self._memory.cached(_example)

        def examples(chosen: Sequence[int], details: Details) -> list[tuple[Example, int]]:
            own = ((rows[at], labels[at]) for at in chosen)
            return [read((row.description, row.list, row.parent, row.tags, details, y)) for row, y in own]

        for details, places in grouped((self._details(rows[at]), n) for n, at in enumerate(asked)).items():
            own = [asked[place] for place in places]
            unknown = [each for each, _ in examples(own, details)], times[own]
            yield details, places, _in_order(examples(known, details), times[known]), unknown

    def _details(self, row: Row) -> Details:
        return Details(not self._of_lists and row.list != DEFAULT_LIST, bool(row.parent), bool(row.tags))


def _example(given: tuple[str, str, str | None, tuple[str, ...], Details, str]) -> tuple[Example, int]:
    """Make an example, and its hash."""
    description, list_name, parent, tags, shown, label = given
    text = normalise(description)
    keys = [("prefix", split_prefix(text)[0]), ("list", normalise_list(list_name) * shown.list)]
    keys += [("parent", normalise(parent or "") * shown.parent)]
    keys += [("tag", normalise(tag)) for tag in tags * shown.tags]
    example = Example(text, tuple(sorted({f"{kind} {value}" for kind, value in keys if value})), label)
    return example, text_hash(repr(tuple(example)))


def _in_order(examples: list[tuple[Example, int]], times: np.ndarray) -> Dated:
    """Sort by time, and then by hash, so that the file's order counts for nothing. A tie's copies are one."""
    hashes = np.array([each for _, each in examples], np.uint64)
    order = np.lexsort([hashes, times[:, 0]])
    is_copy = (np.diff(hashes[order]) == 0) & (np.diff(times[order, 0]) == 0)
    order = np.delete(order, 1 + np.flatnonzero(is_copy))
    return [examples[at][0] for at in order.tolist()], times[order]
