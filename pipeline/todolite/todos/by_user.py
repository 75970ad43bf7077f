"""Run the jobs that look at one user's to-dos at a time. `own` is that user's rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.normalise import DEFAULT_LIST, normalise
from todolite.todos.duplicates.find import Duplicate, find_duplicates
from todolite.todos.filing.owner import Owner
from todolite.todos.rows import Row
from todolite.todos.snapshot import Snapshot
from todolite.todos.suggest.spelling_out import spell_out
from todolite.todos.topics import topic_names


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
) -> Iterator[tuple[Row, dict[str, Any]]]:
    """Answer for the `new` to-dos, or else for the open, unfiled ones. An unsure list is not named."""
    rows, todos = [now.rows[at] for at in own], [now.todos[at] for at in own]
    labels = ["" if name in CATCH_ALLS else name for _, name in todos]
    unfiled = (
        [] if new else [at for at, row in enumerate(rows) if todos[at][0] and not (labels[at] or row.done)]
    )
    as_written = {label: row.list for label, row in zip(labels[::-1], rows[::-1], strict=True)}
    ranked = Owner(rows, labels, now.memory, of_lists=True).rank(unfiled, new)
    for row, (name, confidence) in zip(new or [rows[at] for at in unfiled], ranked, strict=True):
        name = name if confidence >= min_confidence else None
        texts = (
            {}
            if lists_only
            else spell_out(now.memory.model, normalise(row.description), name or DEFAULT_LIST)
        )
        yield row, {"suggested_list": name and as_written[name], "confidence": confidence, **texts}
