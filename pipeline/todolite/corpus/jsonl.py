"""JSON Lines files: one object a line."""

import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from todolite.corpus.columns import Rows, Table, fold
from todolite.corpus.files import empty_file, read_text
from todolite.errors import TodoliteError

_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None, strict=False)


def open_jsonl(path: Path, key_names: Collection[str]) -> Table:
    lines = read_text(path).split("\n")
    # Any line may leave a key out or spell it differently, so the columns come from all of them.
    spellings: dict[str, list[str]] = {}
    for key in dict.fromkeys(key for _, record in _objects(path, lines) for key in record):
        spellings.setdefault(fold(key), []).append(key)
    if not spellings:
        raise empty_file(path)
    columns = list(spellings.values())

    def select(positions: Sequence[int]) -> Rows:
        for line, record in _objects(path, lines):
            if any(value not in (None, "") for value in record.values()):
                yield line, [next(filter(None, map(record.get, columns[at])), None) for at in positions]

    return Table(path, [keys[0] for keys in columns], select)


def _objects(path: Path, lines: Sequence[str]) -> Iterator[tuple[int, dict[str, object]]]:
    fix = 'Write one object a line, such as {"title": "buy milk", "list": "groceries"}.'
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = _DECODER.decode(line)
        except json.JSONDecodeError as error:
            raise TodoliteError(
                f"{path}, line {number}: not valid JSON ({error.msg}, column {error.colno}). {fix}"
            ) from error
        if not isinstance(record, dict):
            raise TodoliteError(f"{path}, line {number}: not a JSON object. {fix}")
        yield number, record
