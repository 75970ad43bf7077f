"""Find the to-dos that a person has entered more than once."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from todolite.core.progress import progress
from todolite.todos.calibrated import CalibratedEncoder
from todolite.todos.duplicates.neighbours import close_pairs
from todolite.todos.duplicates.pairs import PairFeatures
from todolite.todos.scoring import probabilities

THRESHOLD = 0.5
MIN_COSINE = 0.4
PAIRS_AT_ONCE = 20_000

Duplicate = tuple[int, int, float]  # the earlier row, the later one, and the confidence


def find_duplicates(
    model: CalibratedEncoder,
    todos: Sequence[tuple[str, str]],
    vectors: np.ndarray,
    people: Iterable[Sequence[int]],
    threshold: float,
) -> Iterator[Duplicate]:
    """`people` holds each person's rows. An exact repeat is paired with its first occurrence alone."""
    candidates = [np.empty((0, 2), int)]
    for rows in people:
        first_rows: dict[tuple[str, str], int] = {}
        for row in rows:
            if todos[row][0] and (first := first_rows.setdefault(todos[row], row)) != row:
                yield first, row, 1.0
        firsts = np.array(list(first_rows.values()), int)
        candidates.append(firsts[close_pairs(model.meanings(vectors[firsts]), MIN_COSINE)])
    yield from confident_pairs(model, todos, vectors, np.concatenate(candidates), threshold)


def confident_pairs(
    model: CalibratedEncoder,
    todos: Sequence[tuple[str, str]],
    vectors: np.ndarray,
    pairs: np.ndarray,
    threshold: float,
) -> Iterator[Duplicate]:
    compare = PairFeatures(model, todos, vectors)
    for start in progress(range(0, len(pairs), PAIRS_AT_ONCE), "comparing", "batches"):
        batch = pairs[start : start + PAIRS_AT_ONCE]
        features, conflicts = compare(batch)
        confidences = probabilities(features, model.calibration["duplicates"])
        kept = ~conflicts & (confidences >= threshold)
        yield from zip(*batch[kept].T.tolist(), confidences[kept].tolist(), strict=True)
