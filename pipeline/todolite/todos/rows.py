"""To-dos as they were written, with where each came from."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pyarrow as pa

from todolite.core.errors import TodoliteError
from todolite.core.normalise import DEFAULT_LIST, normalised_length
from todolite.core.privacy import private_path, private_user
from todolite.core.values import as_list
from todolite.readers.dates import read_dates
from todolite.readers.registry import corpus_files, read_frame, read_todos
from todolite.readers.tables.columns import as_text
from todolite.readers.tags import read_tags
from todolite.readers.todo import Todo, private_todo
from todolite.todos.arrays import array

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_CHARACTERS = 10_000

Column = Iterable[object]


class Row(NamedTuple):
    description: str
    list: str
    id: str = ""
    user: str = ""
    done: bool = False
    file: str = ""  # within the folder or zip that was read
    row: int | None = None
    created: datetime | None = None
    parent: str | None = None
    tags: tuple[str, ...] = ()
    # The rest are no columns of a result.
    recurring: bool = False
    value: str = ""  # for `fill`
    list_column: str = ""  # for `predict`, as in `Todo`
    other_lists: tuple[tuple[str, str], ...] = ()
    added: int = 0  # by which call of `Todos.add`, from 1


_TYPES = {"done": pa.bool_(), "row": pa.int64(), "created": pa.timestamp("us"), "tags": pa.list_(pa.string())}
SCHEMA = pa.schema(dict.fromkeys(Row._fields[: Row._fields.index("recurring")], pa.string()) | _TYPES)


def read_rows(path: Path, *columns: str | None) -> Iterator[Row]:
    """`columns` name the description, the list, the user and the value."""
    for file in corpus_files(path, *columns):
        name = "" if file == path else file.relative_to(path).as_posix()
        for todo in read_todos(file, *columns):
            yield _row(todo, _place(name, todo.member))


def frame_rows(frame: "DataFrame", *columns: str | None) -> list[Row]:
    return [*within_limit(map(_row, read_frame(frame, *columns)), "The DataFrame")]


def given_rows(
    descriptions: Column,
    lists: Column | None = None,
    ids: Column | None = None,
    users: Column | None = None,
    created: Column | None = None,
    parents: Column | None = None,
    tags: Column | None = None,
) -> list[Row]:
    """Make rows of a caller's columns. Ids stay as they were given."""
    advice = 'Give lists of texts, as in Todos(["milk"], ["costco"]), or one pandas DataFrame.'
    if any(isinstance(each, Mapping) for each in (descriptions, lists, ids, users, created, parents, tags)):
        raise TypeError(f"A dict is neither a column nor a table. {advice}")
    texts = list(map(text_of, as_list(descriptions, advice)))

    def values(name: str, column: Column | None) -> list[object]:
        found = [None] * len(texts) if column is None else as_list(column, advice, nested=name == "tags")
        if len(found) != len(texts):
            raise ValueError(
                f"There are {len(texts)} descriptions. Give as many values in `{name}`, or none."
            )
        return found

    columns = zip(
        texts,
        map(text_of, values("lists", lists)),
        map(text_of, values("ids", ids)),
        map(text_of, values("users", users)),
        [None] * len(texts) if created is None else read_dates(values("created", created), "`created`"),
        map(text_of, values("parents", parents)),
        map(read_tags, values("tags", tags)),
        strict=True,
    )
    rows = (
        _row(private_todo(Todo(at, text, name, id=id, user=user, created=time, parent=parent, tags=own)))
        for at, (text, name, id, user, time, parent, own) in enumerate(columns, 1)
    )
    return [*within_limit(rows, "The to-dos given")]


def within_limit(rows: Iterable[Row], source: object) -> Iterator[Row]:
    for row in rows:
        texts = row.description, row.list, row.parent or "", " ".join(row.tags)
        if (length := max(normalised_length(text, MAX_CHARACTERS) for text in texts)) > MAX_CHARACTERS:
            place = f"{source}/{row.file}" if row.file else source
            raise TodoliteError(
                f"{place}, row {row.row}: a text has {length:,} characters, and the limit is "
                f"{MAX_CHARACTERS:,}. Shorten it, or check that the column holds titles and not notes."
            )
        yield row


def chosen_rows(rows: Iterable[Row], user: object, done: bool | None) -> Iterator[Row]:
    """Yield one user's rows that are done, or not done. None stands for any."""
    name, is_known = None if user is None else private_user(text_of(user)), user is None
    for row in rows:
        is_known |= row.user == name
        if name in (None, row.user) and done in (None, row.done):
            yield row
    if not is_known:
        raise TodoliteError(f"No to-do belongs to the user {user!r}. Check the name, and the user column.")


def row_table(rows: Sequence[Row], **columns: pa.Array) -> pa.Table:
    own = {field.name: array([row[at] for row in rows], field.type) for at, field in enumerate(SCHEMA)}
    return pa.table(own | columns)


@lru_cache(1)
def _place(file: str, member: str) -> str:
    return text_of(private_path("/".join(filter(None, (file, member))))) if file or member else ""


def _row(todo: Todo, file: str = "") -> Row:
    description, name, id, user = map(text_of, (todo.description, todo.list_name, todo.id, todo.user))
    details = todo.created, text_of(todo.parent) or None, tuple(map(text_of, todo.tags)), todo.recurring
    columns = text_of(todo.value), todo.list_column, todo.other_lists
    return Row(description, name or DEFAULT_LIST, id, user, todo.done, file, todo.row, *details, *columns)


def text_of(value: object) -> str:
    # JSON can hold half of a surrogate pair, which Arrow cannot store.
    return as_text(value).strip().encode(errors="replace").decode()
