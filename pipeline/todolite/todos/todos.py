"""A set of to-dos, and the jobs that an exported encoder does on them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
import pyarrow as pa

from todolite.core.errors import TodoliteError
from todolite.core.languages import MULTILINGUAL_ADVICE
from todolite.core.messages import logger
from todolite.core.normalise import normalise, normalise_list, normalised_length
from todolite.core.values import as_list, is_frame
from todolite.todos import by_user
from todolite.todos.arrays import array
from todolite.todos.calibrated import CalibratedEncoder, Model, warn_of_unreadable
from todolite.todos.changes import added, positions, removed, updated
from todolite.todos.duplicates.clusters import join_pairs
from todolite.todos.duplicates.find import THRESHOLD
from todolite.todos.fill import filled
from todolite.todos.groups import group_names
from todolite.todos.memory import Memory
from todolite.todos.predicting import vectors_for
from todolite.todos.rows import (
    SCHEMA,
    Row,
    chosen_rows,
    frame_rows,
    given_rows,
    read_rows,
    row_table,
    text_of,
    within_limit,
)
from todolite.todos.snapshot import Snapshot
from todolite.todos.suggest.spelling_out import COLUMNS

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_TODOS, MAX_QUERY = 2_000_000, 1000
MIN_CONFIDENCE = 0.5  # of a suggested list
TEXT, COUNT, SCORE = pa.string(), pa.int64(), pa.float64()
FILED = {"suggested_list": TEXT, "confidence": SCORE}
SUGGESTED = FILED | dict.fromkeys(COLUMNS, pa.list_(TEXT))

Vectors = str | PathLike[str] | None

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
        created: Iterable[object] | None = None,
        parents: Iterable[str | None] | None = None,
        tags: Iterable[Iterable[str] | None] | None = None,
        model: Model = None,
        vectors: Vectors = None,
        description_column: str | None = None,
        list_column: str | None = None,
        user_column: str | None = None,
        value_column: str | None = None,
    ) -> None:
        """Give a column of each kind, or one DataFrame, whose columns are found as a file's are.

        `model` is an encoder, or a name as `Encoder.load` takes it.
        `vectors` is a file that `todolite embed` wrote with that model.
        `value_column` names the column that `fill` is to complete.
        """
        columns, frame = (description_column, list_column, user_column, value_column), is_frame(descriptions)
        given = lists, ids, users, created, parents, tags
        if frame and any(each is not None for each in given):
            raise TypeError(
                "A DataFrame holds its own lists, ids, users and dates. Add them to it as columns, "
                "and name those with `list_column` and `user_column` if their names are unusual."
            )
        if any(columns) and not frame:
            raise TypeError("Columns can be named only in a pandas DataFrame, or in `Todos.read`.")
        rows = frame_rows(descriptions, *columns) if frame else given_rows(descriptions, *given)
        self._now, self._is_numbered = Snapshot(rows, _memory(CalibratedEncoder.load(model), vectors)), True
        _check_language(rows, self._model)

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        *,
        model: Model = None,
        vectors: Vectors = None,
        description_column: str | None = None,
        list_column: str | None = None,
        user_column: str | None = None,
        value_column: str | None = None,
    ) -> Self:
        """Read an app's export, a table, or a folder of them."""
        found = read_rows(Path(path), description_column, list_column, user_column, value_column)
        return cls._load(within_limit(found, path), path, model, vectors)

    @classmethod
    def _load(cls, found: Iterable[Row], path: object, model: Model, vectors: Vectors) -> Self:
        encoder, rows = CalibratedEncoder.load(model), [*islice(found, MAX_TODOS + 1)]
        if len(rows) > MAX_TODOS:
            raise TodoliteError(f"{path} holds over {MAX_TODOS:,} to-dos. Split it, such as by user.")
        _check_language(rows, encoder)
        return cls._of(rows, _memory(encoder, vectors))

    @classmethod
    def _of(cls, rows: list[Row], memory: Memory) -> Self:
        todos = cls.__new__(cls)
        todos._now, todos._is_numbered = Snapshot(rows, memory), False
        return todos

    @property
    def _rows(self) -> list[Row]:
        return self._now.rows

    @property
    def _model(self) -> CalibratedEncoder:
        return self._now.memory.model

    def __len__(self) -> int:
        return len(self._rows)

    def add(
        self,
        descriptions: Iterable[str],
        lists: Iterable[str | None] | None = None,
        *,
        ids: Iterable[object] | None = None,
        users: Iterable[object] | None = None,
        created: Iterable[object] | None = None,
        parents: Iterable[str | None] | None = None,
        tags: Iterable[Iterable[str] | None] | None = None,
    ) -> None:
        """Put to-dos after the others. One with no `created` is the newest. One with an id can be changed."""
        new = given_rows(descriptions, lists, ids, users, created, parents, tags)
        rows = added(self._rows, new, self._is_numbered)
        _check_language(new, self._model)
        self._now = Snapshot(rows, self._now.memory)

    def update(
        self,
        ids: Iterable[object],
        descriptions: Iterable[str] | None = None,
        lists: Iterable[str | None] | None = None,
        *,
        users: Iterable[object] | None = None,
        created: Iterable[object] | None = None,
        parents: Iterable[str | None] | None = None,
        tags: Iterable[Iterable[str] | None] | None = None,
        done: Iterable[bool] | None = None,
    ) -> None:
        """Change the to-dos with these ids, where they are. A column that is not given stays as it is."""
        at = positions(self._rows, ids)
        details = {"created": created, "parent": parents, "tags": tags}
        rows = updated(self._rows, at, description=descriptions, list=lists, user=users, done=done, **details)
        _check_language((rows[place] for place in at if descriptions is not None), self._model)
        self._now = Snapshot(rows, self._now.memory)
        self._tidy(len(at))

    def remove(self, ids: Iterable[object]) -> None:
        """Take out the to-dos with these ids."""
        at = positions(self._rows, ids)
        self._now = Snapshot(removed(self._rows, at, self._is_numbered), self._now.memory)
        self._tidy(len(at))

    def only(self, *, user: object = None, done: bool | None = None) -> Self:
        """Those of one user, or those that are done, or not done. A change to either leaves the other."""
        self._tidy(0)
        return self._of([*chosen_rows(self._rows, user, done)], self._now.memory)

    def search(self, query: str, top: int = 10) -> pa.Table:
        """The best matches, by wording and meaning together."""
        if (length := normalised_length(query, MAX_QUERY)) > MAX_QUERY:
            raise TodoliteError(f"The query has {length:,} characters. Cut it to {MAX_QUERY:,} or fewer.")
        if not normalise(query) or top < 1:
            raise TodoliteError("Give some words to search for, and ask for one result or more.")
        if not (self._model.can_read(query) or self._model.is_quiet):
            log.warning(
                "This encoder is English, so the query is matched by its words alone. %s", MULTILINGUAL_ADVICE
            )
        order, matches, scores, named = self._now.index.rank(normalise(query))
        best = order[:top]
        return self._table(
            [self._now.copies[at][named.get(at, 0)] for at in best],
            repeats=array((len(self._now.copies[at]) for at in best), COUNT),
            match=array(matches[best].tolist(), TEXT),
            score=array(scores[best].tolist(), SCORE),
        )

    def duplicates(self, threshold: float = THRESHOLD, *, clusters: bool = False) -> pa.Table:
        """Pairs of one user's to-dos that are the same task, the surest first. `other_` is the later one.

        With `clusters`, a row for each to-do instead, with its `cluster` and whether it is the one to `keep`.
        """
        _check_probability(threshold)
        found = (
            pair
            for own in self._now.people.values()
            for pair in by_user.duplicate_pairs(self._now, own, threshold)
        )
        pairs = sorted(found, key=lambda pair: (-pair[2], pair))
        if clusters:
            joined = sorted(join_pairs(pairs, self._rows, self._now.todos), key=min)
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

    def duplicates_of(
        self,
        description: str,
        list_name: str | None = None,
        *,
        parent: str | None = None,
        threshold: float = THRESHOLD,
    ) -> pa.Table:
        """The to-dos that a new one would repeat, the surest first. It is not added.

        `parent` is the description of the to-do that it would be a step of.
        """
        _check_probability(threshold)
        self._check_one_user()
        (row,) = given_rows([description], [list_name])
        self._tidy(1)
        new = normalise(row.description), normalise_list(row.list)
        found = self._now.lookalikes.of(new, normalise(text_of(parent)), threshold) if new[0] else ()
        best = sorted(found, key=lambda each: (-each[1], each[0]))
        return self._table([at for at, _ in best], confidence=array((sure for _, sure in best), SCORE))

    def suggest(
        self, *descriptions: str, min_confidence: float = MIN_CONFIDENCE, lists_only: bool = False
    ) -> pa.Table:
        """A list, completions, prerequisites and goals for new to-dos, or else for the open, unfiled ones.

        `lists_only` gives the list alone, and runs no decoder.
        """
        _check_probability(min_confidence)
        if descriptions:
            self._check_one_user()
        given = [row._replace(row=None) for row in given_rows(descriptions)]
        if not all(normalise(row.description) for row in given):
            raise TodoliteError("A new to-do is empty. Give it some words.")
        _check_language(given, self._model)
        self._tidy(len(given))
        found: list[tuple[Row, dict[str, Any]]] = []
        for user, own in (self._now.people or {"": []}).items():
            new = [row._replace(user=user) for row in given]
            found += by_user.suggestions(self._now, own, new, min_confidence, lists_only)
        kinds = FILED if lists_only else SUGGESTED
        columns = {name: array((each[name] for _, each in found), kind) for name, kind in kinds.items()}
        return row_table([row for row, _ in found], **columns)

    def fill(
        self, values: Iterable[object] | None = None, numeric: bool = False, *, min_confidence: float = 0.0
    ) -> pa.Table:
        """Give the likeliest `value` of each to-do that lacks one, and its `confidence`.

        `values` has one for each to-do, or None, and is the `value_column` by default. With `numeric`,
        the `value` is a median, and 80% of true values lie from `low` to `high`.
        """
        _check_probability(min_confidence)
        advice = "Give one value for each to-do, with None where it is lacking."
        texts = (
            [row.value for row in self._rows] if values is None else [*map(text_of, as_list(values, advice))]
        )
        if len(texts) != len(self):
            raise ValueError(f"There are {len(self):,} to-dos, and {len(texts):,} values. {advice}")
        self._tidy(0)
        return filled(self._now, texts, numeric, min_confidence)

    def group(self, by: Literal["context", "topic"] = "context") -> pa.Table:
        """Every to-do with its group, the largest first. One that fits with no other has none.

        A "context" is a kind of place or of action, and a "topic" is a cluster of one user's to-dos.
        """
        if by not in ("context", "topic"):
            raise ValueError(f'`by` is "context" or "topic", and not {by!r}.')
        vectors = self._now.memory.vectors(self._now.todos)
        names, confidences = (
            by_user.topics(self._now, vectors) if by == "topic" else group_names(self._model, vectors)
        )
        keys = [(row.user, name) for row, name in zip(self._rows, names, strict=True)]
        counts = Counter(key for key in keys if key[1])
        sizes = [counts[key] if counts[key] > 1 else 0 for key in keys]
        groups, sure = _only(names, sizes, TEXT), _only(confidences, sizes, SCORE)
        table = row_table(self._rows, group=groups, confidence=sure, size=array(sizes, COUNT))
        order = [("user", "ascending"), ("size", "descending"), ("group", "ascending")]
        return table.sort_by(order).drop_columns("size")

    def predict(self, *probes: str) -> pa.Table:
        """Each to-do's likeliest label under these probes and own facets, or all, with its confidence."""
        now, columns = self._now, dict[str, Any]()
        for name in probes or self._model.predicted:
            is_read = np.count_nonzero(vectors := vectors_for(now, name), axis=1) > 0
            labels, confidences = self._model.predict(name, vectors)
            column = f"predicted_{name}" if name in SCHEMA.names else name
            columns[column] = _only(labels, is_read, TEXT)
            columns[f"{column}_confidence"] = _only(confidences.tolist(), is_read, SCORE)
        return row_table(self._rows, **columns)

    def _check_one_user(self) -> None:
        if (count := len(self._now.people)) > 1:
            raise TodoliteError(f"These are {count:,} users' to-dos. Choose one with --user, or `only`.")

    def _tidy(self, passing: int) -> None:
        """Now and then forget the texts that are no longer to-dos, or each keystroke would stay for ever."""
        now = self._now
        if now.memory.is_cluttered_by(passing):
            self._now = Snapshot(now.rows, now.memory.only(now.todos))

    def _table(self, positions: Sequence[int] | np.ndarray, **columns: Any) -> pa.Table:
        return row_table([self._rows[at] for at in positions], **columns)


def _memory(model: CalibratedEncoder, vectors: Vectors) -> Memory:
    if vectors is None:
        return Memory(model, {})
    from todolite.todos.embeddings_file import read_embeddings  # Parquet is slow to import

    return Memory(model, read_embeddings(Path(vectors), model))


def _check_language(rows: Iterable[Row], model: CalibratedEncoder) -> None:
    if not model.is_quiet:
        warn_of_unreadable(model.count_unreadable(row.description for row in rows))


def _check_probability(value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(f"A confidence is between 0 and 1, and {value} is not.")


def _only(values: Iterable[object], where: Iterable[object], kind: pa.DataType) -> pa.Array:
    return array((value if kept else None for value, kept in zip(values, where, strict=True)), kind)
