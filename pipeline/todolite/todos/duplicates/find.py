"""Find the to-dos that a person has entered more than once."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from todolite.core.progress import progress
from todolite.todos.duplicates.blocking import alike_pairs
from todolite.todos.duplicates.comparison import differences
from todolite.todos.duplicates.confidence import MAX_REWORDED, Seen, confidence
from todolite.todos.duplicates.occurrences import Occurrence, are_apart, occurrences
from todolite.todos.duplicates.occurrences import Todo as Todo
from todolite.todos.duplicates.reading import read
from todolite.todos.neighbours import close_pairs
from todolite.todos.rows import Row
from todolite.todos.spelling import Spelling

THRESHOLD = 0.5
MIN_COSINE = 0.4

See = Callable[[Sequence[Todo]], list[Seen]]
Duplicate = tuple[int, int, float]  # the earlier position, the later one, and the confidence


def find_duplicates(
    todos: Sequence[Todo], see: See, threshold: float, rows: Sequence[Row] = ()
) -> Iterator[Duplicate]:
    """Pair one person's normalised to-dos. An exact repeat is paired with the first of its kind alone.

    Their `rows` tell the steps of other parents, and the occurrences of a series, from duplicates.
    """
    latest = []
    for series in occurrences(todos, rows or [Row(*todo) for todo in todos]):
        for first, *copies in (sorted(each.places) for each in series):
            yield from ((first, copy, 1.0) for copy in copies)
        latest.append(series[-1])
    latest.sort(key=lambda each: min(each.places))
    places = [min(each.places) for each in latest]
    for first, second, sure in _distinct_pairs(latest, see, threshold):
        yield places[first], places[second], sure


def _distinct_pairs(tasks: Sequence[Occurrence], see: See, threshold: float) -> Iterator[Duplicate]:
    todos = [each.todo for each in tasks]
    by_todo = {todo: read(todo) for todo in dict.fromkeys(todos)}
    readings, spelling = [by_todo[todo] for todo in todos], Spelling(each.tokens for each in by_todo.values())
    pairs = alike_pairs(readings, [each.parent for each in tasks], spelling)
    is_wide = threshold <= MAX_REWORDED and len(todos) > 1
    seen = dict(enumerate(see(todos))) if is_wide else {}
    if is_wide:
        meanings = np.array([each.meaning for each in seen.values()])
        pairs.update(map(tuple, close_pairs(meanings, MIN_COSINE).tolist()))
    compared = (
        (first, second, differences(readings[first], readings[second], spelling))
        for first, second in progress(sorted(pairs), "comparing", "pairs")
        if not are_apart(tasks[first], tasks[second])
    )
    kept = [(first, second, kinds) for first, second, kinds in compared if kinds is not None]
    if unseen := sorted({at for *pair, _ in kept for at in pair} - seen.keys()):
        seen |= zip(unseen, see([todos[at] for at in unseen]), strict=True)
    for first, second, kinds in kept:
        sure = confidence(kinds, (readings[first], readings[second]), (seen[first], seen[second]))
        if sure >= threshold and sure > 0:
            yield first, second, sure
