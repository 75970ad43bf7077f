"""To-dos as they were written, with where each came from."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from todolite.core.normalise import DEFAULT_LIST
from todolite.core.privacy import private_path
from todolite.readers.registry import corpus_files, read_todos
from todolite.readers.todo import Todo, private_todo


class Row(NamedTuple):
    description: str
    list: str
    id: str = ""
    user: str = ""
    done: bool = False
    file: str = ""  # within the folder that was read
    row: int | None = None


SCHEMA = pa.schema(dict.fromkeys(Row._fields, pa.string()) | {"done": pa.bool_(), "row": pa.int64()})


def read_rows(path: Path, *columns: str | None) -> Iterator[Row]:
    """`columns` name the description, the list and the user."""
    for file in corpus_files(path):
        name = "" if file == path else _text(private_path(file.relative_to(path).as_posix()))
        for todo in read_todos(file, *columns):
            yield _row(todo, name)


def given_rows(descriptions: Iterable[str], *others: Iterable[object] | None) -> list[Row]:
    """`others` are the lists, the ids and the users."""
    if any(isinstance(each, str) for each in (descriptions, *others)):
        raise TypeError('Give lists of texts, as in Todos(["milk"], ["costco"]).')
    texts = list(map(_text, descriptions))
    columns = [[""] * len(texts) if each is None else list(map(_text, each)) for each in others]
    if any(len(column) != len(texts) for column in columns):
        raise ValueError(f"There are {len(texts)} descriptions. Give as many lists, ids and users, or none.")
    return [
        _row(private_todo(Todo(number, text, name, id=id, user=user)), "")
        for number, (text, name, id, user) in enumerate(zip(texts, *columns, strict=True), 1)
    ]


def row_table(rows: Sequence[Row], **columns: Any) -> pa.Table:
    own = {field.name: pa.array([row[at] for row in rows], field.type) for at, field in enumerate(SCHEMA)}
    return pa.table(own | columns)


def _row(todo: Todo, file: str) -> Row:
    description, name, id, user = map(_text, (todo.description, todo.list_name, todo.id, todo.user))
    return Row(description, name or DEFAULT_LIST, id, user, todo.done, file, todo.row)


def _text(value: object) -> str:
    if isinstance(value, pa.Scalar):
        value = value.as_py()
    if isinstance(value, list | tuple | dict | set):
        raise TypeError(f"Expected a text, and got {value!r}. Give descriptions and lists separately.")
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # a data frame turns ids into floats once one is missing
    # NaN is a data frame's missing value. JSON can hold half of a surrogate pair, which Arrow cannot store.
    return "" if value is None or value != value else str(value).strip().encode(errors="replace").decode()
