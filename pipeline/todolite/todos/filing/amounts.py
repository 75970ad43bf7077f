"""Estimate a number for a to-do, such as its hours, with a range that holds most true values."""

import math
from collections.abc import Sequence
from functools import cache
from statistics import NormalDist

import numpy as np

from todolite.todos.filing.history import BLOCK, WINDOW, Example, History, Model, Queries
from todolite.todos.filing.timeline import lags

COVERAGE = 0.8


def estimates(
    known: Sequence[Example], known_times: np.ndarray, new: Sequence[Example], times: np.ndarray, model: Model
) -> np.ndarray:
    """Give each new to-do's median, low and high: (new, 3). A `known` to-do's label is its number.

    The regression is of normal scores, so that skewed and negative numbers need no care. The range is
    conformal: it comes from the errors on the newest known to-dos.
    """
    known, known_times = known[-WINDOW:], known_times[-WINDOW:]
    history = History(known, model, len(known))
    for start in range(0, len(known), BLOCK):
        history.extend(known[start : start + BLOCK], known_times[start : start + BLOCK])
    values, ranks, counts = np.unique(
        [float(each.label) for each in known], return_inverse=True, return_counts=True
    )
    scale = np.array([NormalDist().inv_cdf(each) for each in (counts.cumsum() - counts / 2) / len(known)])
    scores = dict(zip(known, scale[ranks], strict=True))

    def predicted(queries: Queries) -> np.ndarray:
        kernel = history.likeness(queries.vectors, queries.times).kernel
        return history.ridge.shares(kernel, queries.seen) @ scale[ranks]

    @cache
    def offsets(lag: int) -> np.ndarray:
        trials = history.trials(lag)
        return _quantiles([[scores[each] for each in own.examples] - predicted(own) for own in trials])

    found = []
    for start in range(0, len(new), BLOCK):
        queries = history.queries(new[start : start + BLOCK], times[start : start + BLOCK])
        found.append(predicted(queries)[:, None] + [*map(offsets, lags(queries.times, known_times).tolist())])
    return values[np.searchsorted((scale[1:] + scale[:-1]) / 2, np.vstack(found))]


def _quantiles(errors: list[np.ndarray]) -> np.ndarray:
    """Give the median error, and the two that hold COVERAGE of the next ones. Too few set no bounds."""
    ordered = np.sort(np.concatenate([[-np.inf, np.inf], *errors]))
    outside = math.floor((len(ordered) - 1) * (1 - COVERAGE) / 2 + 1e-9)
    return np.array([np.median(ordered) if errors else 0, ordered[outside], ordered[-1 - outside]])
