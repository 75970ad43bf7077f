"""To-dos as they were written, with where each came from."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from todolite.corpus.normalise import DEFAULT_LIST
from todolite.corpus.readers import corpus_files, private_user, read_todos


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
        name = "" if file == path else _text(file.relative_to(path).as_posix())
        for todo in read_todos(file, *columns):
            texts = (
                _text(todo.description),
                _text(todo.list_name) or DEFAULT_LIST,
                _text(todo.id),
                _text(todo.user),
            )
            yield Row(*texts, todo.done, name, todo.row)


def given_rows(descriptions: Iterable[str], *others: Iterable[object] | None) -> list[Row]:
    """`others` are the lists, the ids and the users."""
    if any(isinstance(each, str) for each in (descriptions, *others)):
        raise TypeError('Give lists of texts, as in Todos(["milk"], ["costco"]).')
    texts = list(map(_text, descriptions))
    columns = [[""] * len(texts) if each is None else list(map(_text, each)) for each in others]
    if any(len(column) != len(texts) for column in columns):
        raise ValueError(f"There are {len(texts)} descriptions. Give as many lists, ids and users, or none.")
    return [
        Row(text, name or DEFAULT_LIST, id, private_user(user), row=number)
        for number, (text, name, id, user) in enumerate(zip(texts, *columns, strict=True), 1)
    ]


def row_table(rows: Sequence[Row], **columns: Any) -> pa.Table:
    own = {field.name: pa.array([row[at] for row in rows], field.type) for at, field in enumerate(SCHEMA)}
    return pa.table(own | columns)


def _text(value: object) -> str:
    if isinstance(value, pa.Scalar):
        value = value.as_py()
    # NaN is a data frame's missing value. JSON can hold half of a surrogate pair, which Arrow cannot store.
    return "" if value is None or value != value else str(value).strip().encode(errors="replace").decode()
