"""A set of to-dos, and the jobs that an exported encoder does on them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import pyarrow as pa

from todolite.core.catch_alls import CATCH_ALLS
from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.core.languages import MULTILINGUAL_ADVICE
from todolite.core.messages import logger
from todolite.core.normalise import DEFAULT_LIST, normalise, normalise_list
from todolite.core.privacy import private_user
from todolite.core.values import is_frame
from todolite.todos.arrays import array
from todolite.todos.calibrated import CalibratedEncoder, Model, calibrated, warn_of_unreadable
from todolite.todos.duplicates.clusters import join_pairs
from todolite.todos.duplicates.find import THRESHOLD, Duplicate, find_duplicates
from todolite.todos.groups import group_names
from todolite.todos.rows import SCHEMA, Row, frame_rows, given_rows, read_rows, row_table, within_limit
from todolite.todos.search import SearchIndex
from todolite.todos.suggest.lists import MIN_CONFIDENCE, Lists
from todolite.todos.suggest.spelling_out import COLUMNS, spell_out
from todolite.todos.topics import topic_names

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_TODOS, MAX_QUERY = 2_000_000, 1000
DEFAULT_MODEL = "models/encoder"
TEXT, COUNT, SCORE = pa.string(), pa.int64(), pa.float64()
SUGGESTED = {"suggested_list": TEXT, "confidence": SCORE} | dict.fromkeys(COLUMNS, pa.list_(TEXT))

log = logger(__name__)


class Todos:
    """Each job returns an Arrow table, in which to-dos are as they were written."""

    def __init__(
        self,
        descriptions: "Iterable[str] | DataFrame",
        lists: Iterable[str | None] | None = None,
        *,
        ids: Iterable[object] | None = None,
        users: Iterable[object] | None = None,
        model: Model = DEFAULT_MODEL,
        description_column: str | None = None,
        list_column: str | None = None,
        user_column: str | None = None,
    ) -> None:
        """Give a column of each kind, or one DataFrame, whose columns are found as a file's are."""
        columns, frame = (description_column, list_column, user_column), is_frame(descriptions)
        if frame and any(each is not None for each in (lists, ids, users)):
            raise TypeError(
                "A DataFrame holds its own lists, ids and users. Add them to it as columns, "
                "and name those with `list_column` and `user_column` if their names are unusual."
            )
        if any(columns) and not frame:
            raise TypeError("Columns can be named only in a pandas DataFrame, or in `Todos.read`.")
        self._rows = (
            frame_rows(descriptions, *columns) if frame else given_rows(descriptions, lists, ids, users)
        )
        self._model = calibrated(model)
        _check_language(self._rows, self._model)

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        *,
        model: Model = DEFAULT_MODEL,
        description_column: str | None = None,
        list_column: str | None = None,
        user_column: str | None = None,
    ) -> Self:
        """Read an app's export, a table, or a folder of them."""
        encoder = calibrated(model)
        found = read_rows(Path(path), description_column, list_column, user_column)
        rows = [*islice(within_limit(found, path), MAX_TODOS + 1)]
        if len(rows) > MAX_TODOS:
            raise TodoliteError(f"{path} holds over {MAX_TODOS:,} to-dos. Split it, such as by user.")
        _check_language(rows, encoder)
        return cls._of(rows, encoder)

    @classmethod
    def _of(cls, rows: list[Row], model: CalibratedEncoder) -> Self:
        todos = cls.__new__(cls)
        todos._rows, todos._model = rows, model
        return todos

    def __len__(self) -> int:
        return len(self._rows)

    def only(self, *, user: object = None, done: bool | None = None) -> Self:
        """Those of one user, or those that are done, or not done."""
        name = None if user is None else private_user(str(user))
        if name is not None and name not in self._people:
            raise TodoliteError(
                f"No to-do belongs to the user {user!r}. Check the name, and the user column."
            )
        rows = [row for row in self._rows if name in (None, row.user) and done in (None, row.done)]
        return self._of(rows, self._model)

    def search(self, query: str, top: int = 10) -> pa.Table:
        """The best matches, by wording and meaning together."""
        if len(query) > MAX_QUERY:
            raise TodoliteError(f"The query has {len(query):,} characters. Cut it to {MAX_QUERY:,} or fewer.")
        if not normalise(query) or top < 1:
            raise TodoliteError("Give some words to search for, and ask for one result or more.")
        if self._model.count_unreadable([query]):
            log.warning(
                "This encoder is English, so the query is matched by its words alone. %s", MULTILINGUAL_ADVICE
            )
        order, matches, scores = self._index.rank(normalise(query))
        best = order[:top]
        return self._table(
            [self._copies[at][0] for at in best],
            repeats=array((len(self._copies[at]) for at in best), COUNT),
            match=array(matches[best].tolist(), TEXT),
            score=array(scores[best].tolist(), SCORE),
        )

    def duplicates(self, threshold: float = THRESHOLD, *, clusters: bool = False) -> pa.Table:
        """Pairs of one user's to-dos that are the same task, the surest first. `other_` is the later one.

        With `clusters`, a row for each to-do instead, with its `cluster` and whether it is the one to `keep`.
        """
        _check_probability(threshold)
        found = (pair for own in self._people.values() for pair in self._duplicates(own, threshold))
        pairs = sorted(found, key=lambda pair: (-pair[2], pair))
        if clusters:
            joined = sorted(join_pairs(pairs, self._rows, self._normalised), key=min)
            return self._table(
                [at for each in joined for at in each],
                cluster=array((number for number, each in enumerate(joined, 1) for _ in each), COUNT),
                keep=array((not place for each in joined for place in range(len(each))), pa.bool_()),
                confidence=array((sure for each in joined for sure in each.values()), SCORE),
            )
        later = self._table([pair[1] for pair in pairs])
        return self._table(
            [pair[0] for pair in pairs],
            **{f"other_{name}": later[name] for name in SCHEMA.names if name != "user"},
            confidence=array((pair[2] for pair in pairs), SCORE),
        )

    def suggest(self, *descriptions: str, min_confidence: float = MIN_CONFIDENCE) -> pa.Table:
        """A list, completions, prerequisites and goals for new to-dos, or else for the open, unfiled ones."""
        _check_probability(min_confidence)
        if descriptions and len(self._people) > 1:
            raise TodoliteError(
                f"These are {len(self._people):,} users' to-dos. Choose one with --user, or `only`."
            )
        given = [row._replace(row=None) for row in given_rows(descriptions, None, None, None)]
        if not all(normalise(row.description) for row in given):
            raise TodoliteError("A new to-do is empty. Give it some words.")
        _check_language(given, self._model)
        rows: list[Row] = []
        answers: list[dict[str, Any]] = []
        for user, own in (self._people or {"": []}).items():
            inbox = (self._rows[at] for at in own if self._normalised[at][1] in CATCH_ALLS)
            unfiled = [row for row in inbox if normalise(row.description) and not row.done]
            if new := [row._replace(user=user) for row in given] or unfiled:
                rows += new
                answers += self._suggestions(own, new, min_confidence)
        columns = {name: array((each[name] for each in answers), kind) for name, kind in SUGGESTED.items()}
        return row_table(rows, **columns)

    def group(self, by: Literal["context", "topic"] = "context") -> pa.Table:
        """Every to-do with its group, the largest first. One that fits with no other has none.

        A "context" is a kind of place or of action, and a "topic" is a cluster of one user's to-dos.
        """
        if by not in ("context", "topic"):
            raise ValueError(f'`by` is "context" or "topic", and not {by!r}.')
        names, confidences = self._topics() if by == "topic" else group_names(self._model, self._vectors)
        keys = [(row.user, name) for row, name in zip(self._rows, names, strict=True)]
        counts = Counter(key for key in keys if key[1])
        sizes = [counts[key] if counts[key] > 1 else 0 for key in keys]
        groups, sure = _only(names, sizes, TEXT), _only(confidences, sizes, SCORE)
        table = row_table(self._rows, group=groups, confidence=sure, size=array(sizes, COUNT))
        order = [("user", "ascending"), ("size", "descending"), ("group", "ascending")]
        return table.sort_by(order).drop_columns("size")

    def predict(self, *probes: str) -> pa.Table:
        """Each to-do's likeliest label under these probes and own facets, or all, with its confidence."""
        is_read, columns = list(map(np.any, self._vectors)), dict[str, Any]()
        for name in probes or self._model.predicted:
            labels, confidences = self._model.predict(name, self._vectors)
            column = f"predicted_{name}" if name in SCHEMA.names else name
            columns[column] = _only(labels, is_read, TEXT)
            columns[f"{column}_confidence"] = _only(confidences.tolist(), is_read, SCORE)
        return row_table(self._rows, **columns)

    def _duplicates(self, own: list[int], threshold: float) -> Iterator[Duplicate]:
        rows, todos = [self._rows[at] for at in own], [self._normalised[at] for at in own]
        # Some apps take the mark off an occurrence once it is done.
        series = {todo for row, todo in zip(rows, todos, strict=True) if row.recurring}
        occurrences = {
            at for at, row in enumerate(rows) if row.recurring or (row.done and todos[at] in series)
        }
        for first, second, sure in find_duplicates(todos, self._model.see, threshold, occurrences):
            yield own[first], own[second], sure

    def _topics(self) -> tuple[list[str], list[float]]:
        names, cosines = [""] * len(self), [0.0] * len(self)
        for own in self._people.values():
            if rows := [at for at in own if self._vectors[at].any()]:
                meanings = self._model.meanings(self._vectors[rows])
                found = topic_names([self._normalised[at][0] for at in rows], meanings)
                for at, name, cosine in zip(rows, *found, strict=True):
                    names[at], cosines[at] = name, cosine
        return names, cosines

    def _suggestions(self, own: list[int], new: list[Row], min_confidence: float) -> Iterator[dict[str, Any]]:
        """The confidence is that of the best list, which is named only if it is high enough."""
        lists = Lists([self._normalised[at] for at in own], self._model.embed, self._model.centre)
        as_written = {self._normalised[at][1]: self._rows[at].list for at in reversed(own)}
        descriptions = [normalise(row.description) for row in new]
        for description, (name, confidence) in zip(descriptions, lists.best(descriptions), strict=True):
            name = name if confidence >= min_confidence else None
            texts = spell_out(self._model, description, name or DEFAULT_LIST)
            yield {"suggested_list": name and as_written[name], "confidence": confidence, **texts}

    def _table(self, positions: Sequence[int] | np.ndarray, **columns: Any) -> pa.Table:
        return row_table([self._rows[at] for at in positions], **columns)

    def _encode(self, todos: Sequence[tuple[str, str]]) -> np.ndarray:
        return self._model.embed([todo[0] for todo in todos], [todo[1] for todo in todos])

    @cached_property
    def _normalised(self) -> list[tuple[str, str]]:
        return [(normalise(row.description), normalise_list(row.list)) for row in self._rows]

    @cached_property
    def _people(self) -> dict[str, list[int]]:
        return grouped((row.user, at) for at, row in enumerate(self._rows))

    @cached_property
    def _copies(self) -> list[list[int]]:
        """The rows of each user's distinct to-dos, the open ones first. A blank one is left out."""
        copies = grouped(
            ((self._rows[at].user, todo), at) for at, todo in enumerate(self._normalised) if todo[0]
        )
        return [sorted(rows, key=lambda at: self._rows[at].done) for rows in copies.values()]

    @cached_property
    def _vectors(self) -> np.ndarray:
        return self._encode(self._normalised)

    @cached_property
    def _index(self) -> SearchIndex:
        todos = [self._normalised[rows[0]] for rows in self._copies]
        return SearchIndex(self._model, todos, self._encode(todos))


def _check_language(rows: Iterable[Row], model: CalibratedEncoder) -> None:
    warn_of_unreadable(model.count_unreadable(row.description for row in rows))


def _check_probability(value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(f"A confidence is between 0 and 1, and {value} is not.")


def _only(values: Iterable[object], where: Iterable[object], kind: pa.DataType) -> pa.Array:
    return array((value if kept else None for value, kept in zip(values, where, strict=True)), kind)
