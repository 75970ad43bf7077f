"""JSON arrays whose objects are lists, each with its to-dos inside."""

from collections.abc import Iterable, Iterator, Sequence

from todolite.readers.tables.column_names import (
    DESCRIPTION_NAMES,
    DETAIL_NAMES,
    LIST_NAMES,
    NUMBER_NAMES,
    PROGRESS_NAMES,
)
from todolite.readers.tables.columns import fold, fold_keys

ARRAY_KEYS = ("tasks", "todos", "items")

# Beside a title, these mark a to-do with subtasks. A list can be in a folder too.
_TODO_KEYS = [key for key in (*LIST_NAMES, *PROGRESS_NAMES) if not key.startswith("folder")]
_NOT_INHERITED = set(map(fold, (*ARRAY_KEYS, *DESCRIPTION_NAMES, *LIST_NAMES, *NUMBER_NAMES, *DETAIL_NAMES)))


def are_lists(array: Sequence[object]) -> bool:
    return all(isinstance(each, dict) and _is_list(fold_keys(each)) for each in array)


def flattened(lists: Iterable[object]) -> Iterator[object]:
    """Yield each list's to-dos, with its name and what else they share, such as a user."""
    for values in (fold_keys(each) for each in lists if isinstance(each, dict)):
        shared = {key: value for key, value in values.items() if key not in _NOT_INHERITED}
        shared["list"] = _text(values, DESCRIPTION_NAMES) or _text(values, LIST_NAMES)
        for array in _arrays(values):
            for todo in ({"title": each} if isinstance(each, str) else each for each in array):
                yield shared | fold_keys(todo) if isinstance(todo, dict) else todo


def _is_list(values: dict[str, object]) -> bool:
    is_todo = _text(values, DESCRIPTION_NAMES) and any(fold(key) in values for key in _TODO_KEYS)
    # Some apps write null for an empty list's to-dos.
    return any(isinstance(values.get(key, ""), list | None) for key in ARRAY_KEYS) and not is_todo


def _arrays(values: dict[str, object]) -> list[list[object]]:
    return [array for array in map(values.get, ARRAY_KEYS) if isinstance(array, list)]


def _text(values: dict[str, object], keys: Iterable[str]) -> str:
    return next((text for key in keys if isinstance(text := values.get(fold(key)), str) and text), "")
