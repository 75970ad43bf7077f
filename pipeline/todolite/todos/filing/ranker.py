"""Rank an owner's labels for a to-do, from the to-dos that have one."""

from collections.abc import Sequence

import numpy as np

from todolite.core.grouping import grouped
from todolite.todos.filing.choice import Choices, Chooser, Trial, drift_of, shortlisted
from todolite.todos.filing.evidence import Evidence
from todolite.todos.filing.history import BLOCK, WINDOW, Example, History, Model
from todolite.todos.filing.timeline import lags

MAX_STEP = 128  # to-dos from one fit to the next
SAMPLED = 512  # older to-dos join the window, so that a label that is not in use has some there


class Ranker:
    """It is fitted on all but the last few to-dos, so that most new ones can just be added to it."""

    def __init__(
        self, examples: Sequence[Example], times: np.ndarray, empty: Sequence[str], model: Model
    ) -> None:
        """`examples` are in the order of their `times`. `empty` are labels to offer that have none."""
        studied, step = _studied(len(examples))
        window = _window(examples[:studied])
        older = (examples[at] for at in np.setdiff1d(range(studied), window))
        self._history = History(examples[:studied], model, len(window) + step)
        self._evidence = Evidence(self._history, [*(Example("", (), name) for name in empty), *older])
        self._evidence.extend([examples[at] for at in window], times[window])
        self._studied, self._choosers = studied, dict[tuple[int, int], Chooser]()
        self._examples, self._times, self._empty = examples[:studied], times[:studied], empty
        self.catch_up(examples, times, empty)

    def catch_up(self, examples: Sequence[Example], times: np.ndarray, empty: Sequence[str]) -> bool:
        """Become what these would make afresh, if they only add a few to-dos. Say whether it did."""
        had = len(self._examples)
        only_adds = examples[:had] == self._examples and np.array_equal(times[:had], self._times)
        if not only_adds or empty != self._empty or _studied(len(examples))[0] != self._studied:
            return False
        self._evidence.extend(examples[had:], times[had:])
        self._examples, self._times = examples, times
        return True

    def best(self, examples: Sequence[Example], times: np.ndarray) -> list[tuple[str, float]]:
        """Give each to-do's likeliest label and its probability, given that it may need a new one."""
        best, own_lags = np.zeros((2, len(examples)), int)
        odds, shortfalls = np.zeros((2, len(examples)))
        for start in range(0, len(examples), BLOCK):
            block = slice(start, start + BLOCK)
            queries = self._history.queries(examples[block], times[block])
            choices = shortlisted(*self._evidence.features(queries))
            own_lags[block] = lags(queries.times, self._history.times)
            for lag in set(own_lags[block].tolist()):
                rows = np.flatnonzero(own_lags[block] == lag)
                own, at = Choices(*(each[rows] for each in choices)), start + rows
                best[at], odds[at], shortfalls[at] = self._chooser(lag).choose(own)
        odds[own_lags < 0] -= drift_of(shortfalls[own_lags < 0])
        names, confidences = list(self._evidence.labels), 1 / (1 + np.exp(-odds))
        return list(zip(map(names.__getitem__, best), confidences.tolist(), strict=True))

    def _chooser(self, lag: int) -> Chooser:
        if (key := (lag, self._trial_count)) not in self._choosers:
            self._choosers[key] = Chooser(self.trials(lag), lag)
        return self._choosers[key]

    @property
    def _trial_count(self) -> int:
        return _studied(len(self._history.fair))[0]

    def trials(self, lag: int) -> list[Trial]:
        """Rank labels for the owner's newest to-dos as if they were new, with that lag."""
        evidence, found = self._evidence, []
        for queries in self._history.trials(lag, self._trial_count):
            own = np.array([evidence.labels[each.label] for each in queries.examples])
            found.append((shortlisted(*evidence.features(queries)), own))
        return found


def _studied(count: int) -> tuple[int, int]:
    """Round a number of to-dos down by less than a ninth, and give the step to the next such number."""
    step = min(MAX_STEP, 2 ** max(0, count.bit_length() - 4))
    return count - count % step, step


def _window(examples: Sequence[Example]) -> list[int]:
    """Choose the newest to-dos, and before them the newest of the labels that have the fewest of those."""
    start = max(0, len(examples) - WINDOW)
    newest_first = grouped((examples[at].label, at) for at in reversed(range(len(examples))))
    older = ((rank, -at) for own in newest_first.values() for rank, at in enumerate(own) if at < start)
    return [*sorted(-at for _, at in sorted(older)[:SAMPLED]), *range(start, len(examples))]
