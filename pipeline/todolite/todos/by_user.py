"""Run the jobs that look at one user's to-dos at a time. `own` is that user's rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.normalise import DEFAULT_LIST, normalise
from todolite.todos.duplicates.find import Duplicate, find_duplicates
from todolite.todos.rows import Row
from todolite.todos.snapshot import Snapshot
from todolite.todos.suggest.spelling_out import spell_out
from todolite.todos.topics import topic_names


def unfiled(now: Snapshot, own: list[int]) -> list[Row]:
    rows, todos = now.rows, now.todos
    return [rows[at] for at in own if todos[at][0] and todos[at][1] in CATCH_ALLS and not rows[at].done]


def duplicate_pairs(now: Snapshot, own: list[int], threshold: float) -> Iterator[Duplicate]:
    rows, todos = [now.rows[at] for at in own], [now.todos[at] for at in own]
    for first, second, sure in find_duplicates(todos, now.memory.see, threshold, rows):
        yield own[first], own[second], sure


def topics(now: Snapshot, vectors: np.ndarray) -> tuple[list[str], list[float]]:
    names, cosines = [""] * len(now.rows), [0.0] * len(now.rows)
    for own in now.people.values():
        if rows := [at for at in own if vectors[at].any()]:
            meanings = now.memory.model.meanings(vectors[rows])
            found = topic_names([now.todos[at][0] for at in rows], meanings)
            for at, name, cosine in zip(rows, *found, strict=True):
                names[at], cosines[at] = name, cosine
    return names, cosines


def suggestions(
    now: Snapshot, own: list[int], new: list[Row], min_confidence: float, lists_only: bool
) -> Iterator[dict[str, Any]]:
    """The confidence is that of the best list, which is named only if it is high enough."""
    lists, rows, todos = now.lists(own), now.rows, now.todos
    as_written = {todos[at][1]: rows[at].list for at in reversed(own)}
    descriptions = [normalise(row.description) for row in new]
    for description, (name, confidence) in zip(descriptions, lists.best(descriptions), strict=True):
        name = name if confidence >= min_confidence else None
        texts = {} if lists_only else spell_out(now.memory.model, description, name or DEFAULT_LIST)
        yield {"suggested_list": name and as_written[name], "confidence": confidence, **texts}
