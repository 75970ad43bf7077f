"""JSON objects as the rows of a table: one a line, or in an array."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.readers.files import NoDescriptionsError, NoTodosError, empty_file, read_lines
from todolite.readers.json_files import has_object_lines, load_json, parse_json
from todolite.readers.json_lists import ARRAY_KEYS, are_lists, flattened
from todolite.readers.reporting import log, silenced
from todolite.readers.states import is_finished
from todolite.readers.tables.columns import Rows, Table, fold, fold_keys

_EXAMPLE = '{"title": "buy milk", "list": "groceries"}'
_LINES_FIX = f"Write one object a line, such as {_EXAMPLE}."
_ARRAY_FIX = f"Write an array of objects such as {_EXAMPLE}."
_KEYS_FIX = "Name other keys with --description-column and --list-column."
_LIKE_TODOS = re.compile(r"(?:task|todo|item|card|checklist|step|action|issue)s$|children|entries|checklist$")


def open_json(path: Path, key_names: Collection[str]) -> list[Table]:
    return open_json_lines(path, key_names) if has_object_lines(path) else [json_table(path, load_json(path))]


def open_json_lines(path: Path, key_names: Collection[str]) -> list[Table]:
    def values() -> Iterator[tuple[int, object]]:
        for number, line in enumerate(read_lines(path), 1):
            if text := line.rstrip().removesuffix(","):
                yield number, parse_json(path, text, number, _LINES_FIX)

    return [_table(path, values, "line", _LINES_FIX)]


def json_table(path: Path, document: object) -> Table:
    records = _records(document)
    if records is None:
        raise NoTodosError(f"{path} is not the export of a supported app. {_ARRAY_FIX} {_KEYS_FIX}")
    rows = (are_lists(records) and list(flattened(records))) or records
    table = _table(path, lambda: enumerate(rows, 1), "record", _ARRAY_FIX)

    def select(positions: Sequence[int]) -> Rows:
        yield from table.select(positions)
        for key, count in _other_arrays(document, records):
            log.warning("%s: the entries of '%s' are not read (%d in all). %s", path, key, count, _ARRAY_FIX)

    return replace(table, select=select)


def _other_arrays(document: object, records: Sequence[object]) -> Iterator[tuple[str, int]]:
    """Yield the name and length of what may be more to-dos, beside the array that is read."""
    for key, value in document.items() if isinstance(document, dict) else ():
        is_unread = value is not records and isinstance(value, list) and _holds_objects(value)
        if is_unread and (_LIKE_TODOS.search(fold(key)) or is_finished(key)):
            yield key, len(value)


def _inner_arrays(record: dict[str, object]) -> Iterator[tuple[str, int]]:
    """Yield the name and length of what may be to-dos inside a record, as cards are in a board's stacks."""
    objects = [record]
    while objects:
        for key, value in objects.pop().items():
            if isinstance(value, dict):
                objects.append(value)
            elif value and isinstance(value, list):
                if _LIKE_TODOS.search(fold(key)):
                    yield key, len(value)
                else:
                    objects += (each for each in value if isinstance(each, dict))


def _records(document: object) -> Sequence[object] | None:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else None
    values = fold_keys(document)
    # "name" and "description" alone would make a to-do of every settings file.
    is_todo = "uuid" in values or ("title" in values and not any(map(_holds_objects, values.values())))
    arrays = (array for array in map(values.get, ARRAY_KEYS) if isinstance(array, list))
    return next(arrays, [document] if is_todo else None)


def _is_filled(value: object) -> bool:
    return bool(value) or value is False


def _holds_objects(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(isinstance(v, dict) for v in value))


def _table(path: Path, values: Callable[[], Iterable[tuple[int, object]]], unit: str, fix: str) -> Table:
    def objects() -> Iterator[tuple[int, dict[str, object]]]:
        for number, value in values():
            if not isinstance(value, dict):
                error = NoDescriptionsError if number == 1 else TodoliteError  # It may be other data.
                raise error(f"{path}, {unit} {number}: not a JSON object. {fix}")
            yield number, value

    # Any object may leave a key out or spell it differently, so the columns come from all of them.
    with silenced():
        keys = dict.fromkeys(key for _, record in objects() for key in record)
    spellings = grouped((fold(key), key) for key in keys)
    if not spellings:
        raise empty_file(path)
    columns = list(spellings.values())

    def select(positions: Sequence[int]) -> Rows:
        unread = Counter[str]()
        for number, record in objects():
            for key, count in _inner_arrays(record):
                unread[key] += count
            if any(value not in (None, "") for value in record.values()):
                yield (
                    number,
                    [next(filter(_is_filled, map(record.get, columns[at])), None) for at in positions],
                )
        for key, count in sorted(unread.items()):
            message = "%s: the entries inside '%s' are not read (%d in all). Make each a to-do of its own."
            log.warning(message, path, key, count)

    return Table(path, [keys[0] for keys in columns], select)
