"""Run each job on one owner's new to-dos, through the calls that users make."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from todolite.comparison.histories import Filing, History
from todolite.todos.calibrated import CalibratedEncoder, Model, unit
from todolite.todos.todos import Todos


class Answers(NamedTuple):
    is_right: np.ndarray
    confidences: np.ndarray


def replay(known: Sequence[Filing], new: Sequence[Filing], model: Model) -> Answers:
    """File each new to-do in turn, and then add it to its true list. One on a new list counts as wrong."""
    texts, lists = [todo.description for todo in known], [todo.list for todo in known]
    todos = Todos(texts, lists, created=[todo.created for todo in known], model=model)
    is_right, confidences = [], []
    for todo in new:
        [answer] = todos.suggest(todo.description, lists_only=True, min_confidence=0).to_pylist()
        is_right.append(answer["suggested_list"] == todo.list)
        confidences.append(answer["confidence"])
        todos.add([todo.description], [todo.list], created=[todo.created])
    return Answers(np.array(is_right, bool), np.array(confidences))


def filing(history: History, model: CalibratedEncoder) -> np.ndarray:
    """Return whether `suggest` files each new to-do rightly."""
    return replay(history.known, history.new, model).is_right[[not todo.trained_on for todo in history.new]]


def search(history: History, model: CalibratedEncoder) -> np.ndarray:
    """Return the average precision of a search for each list's name, among new to-dos shown with no list."""
    lists = {todo.description: todo.list for todo in history.scored}
    names, sizes = np.unique(list(lists.values()), return_counts=True)
    if len(names) < 2:
        return np.zeros(0)
    todos, precisions = Todos(list(lists), model=model), []
    for name, size in zip(names.tolist(), sizes, strict=True):
        found = todos.search(name, top=len(lists))["description"].to_pylist()
        precisions.append(_average_precision(np.array([lists[text] == name for text in found], bool), size))
    return np.array(precisions)


def neighbours(history: History, model: CalibratedEncoder) -> np.ndarray:
    """Return the average precision with which each new to-do's cosines find the other new ones on its list.

    The known to-dos are no candidates, since a model that was trained on them has memorised their lists.
    """
    vectors = unit(model.encode([todo.description for todo in history.scored]))
    _, lists = np.unique([todo.list for todo in history.scored], return_inverse=True)
    precisions = []
    for at, vector in enumerate(vectors):
        nearest = np.argsort(-(vectors @ vector), kind="stable")
        hits = lists[nearest[nearest != at]] == lists[at]
        if hits.any() and not hits.all():
            precisions.append(_average_precision(hits, hits.sum()))
    return np.array(precisions)


def _average_precision(hits: np.ndarray, relevant: int) -> float:
    """`hits` are in the order of the ranking, which may leave out some of the relevant ones."""
    return float((hits.cumsum()[hits] / (np.flatnonzero(hits) + 1)).sum() / relevant)


JOBS = {"filing": filing, "search": search, "neighbours": neighbours}
BY_LIST = {"search"}  # the jobs that have an outcome for each list, and not for each to-do
