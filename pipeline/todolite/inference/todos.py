"""A set of to-dos, and the jobs that an exported encoder does on them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from todolite.corpus.normalise import normalise, normalise_list
from todolite.corpus.readers import private_user
from todolite.errors import TodoliteError
from todolite.inference import suggestions
from todolite.inference.duplicates import THRESHOLD, find_duplicates
from todolite.inference.exported import Exported
from todolite.inference.groups import group_names
from todolite.inference.lists import CATCH_ALLS, MIN_CONFIDENCE
from todolite.inference.rows import SCHEMA, Row, given_rows, read_rows, row_table
from todolite.inference.search import MATCHES, SearchIndex

MAX_TODOS = 2_000_000
DEFAULT_MODEL = "models/encoder"


class Todos:
    """Each job returns an Arrow table, in which to-dos are as they were written."""

    def __init__(
        self,
        descriptions: Iterable[str],
        lists: Iterable[str | None] | None = None,
        *,
        ids: Iterable[object] | None = None,
        users: Iterable[object] | None = None,
        model: str | PathLike[str] = DEFAULT_MODEL,
    ) -> None:
        self._rows = given_rows(descriptions, lists, ids, users)
        self._model = Exported.load(model)

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        *,
        model: str | PathLike[str] = DEFAULT_MODEL,
        description_column: str | None = None,
        list_column: str | None = None,
        user_column: str | None = None,
    ) -> Self:
        """Read an app's export, a table, or a folder of them."""
        encoder = Exported.load(model)
        rows = list(
            islice(read_rows(Path(path), description_column, list_column, user_column), MAX_TODOS + 1)
        )
        if len(rows) > MAX_TODOS:
            raise TodoliteError(f"{path} holds over {MAX_TODOS:,} to-dos. Split it, such as by user.")
        return cls._of(rows, encoder)

    @classmethod
    def _of(cls, rows: list[Row], model: Exported) -> Self:
        todos = cls.__new__(cls)
        todos._rows, todos._model = rows, model
        return todos

    def __len__(self) -> int:
        return len(self._rows)

    def only(self, *, user: object = None, done: bool | None = None) -> Self:
        """Those of one user, or those that are done, or not done."""
        name = None if user is None else private_user(str(user))
        if name is not None and name not in self._people:
            raise TodoliteError(f"No to-do is the user {user!r}'s. Check the name, and the user column.")
        rows = [row for row in self._rows if name in (None, row.user) and done in (None, row.done)]
        return self._of(rows, self._model)

    def search(self, query: str, top: int = 10) -> pa.Table:
        """The best matches: by wording first, and then by meaning."""
        if not normalise(query) or top < 1:
            raise TodoliteError("Give some words to search for, and ask for one result or more.")
        order, matches, scores = self._index.rank(normalise(query))
        best = order[:top]
        return self._table(best, match=_texts(MATCHES[at] for at in matches[best]), score=scores[best])

    def duplicates(self, threshold: float = THRESHOLD) -> pa.Table:
        """Pairs of one user's to-dos that are the same task, the surest first. `other_` is the later one."""
        found = find_duplicates(
            self._model, self._normalised, self._vectors, self._people.values(), threshold
        )
        pairs = sorted(found, key=lambda pair: (-pair[2], pair))
        later = self._table([pair[1] for pair in pairs])
        return self._table(
            [pair[0] for pair in pairs],
            **{f"other_{name}": later[name] for name in SCHEMA.names if name != "user"},
            confidence=np.array([pair[2] for pair in pairs]),
        )

    def suggest(self, *descriptions: str, min_confidence: float = MIN_CONFIDENCE) -> pa.Table:
        """A list, completions, prerequisites and goals for new to-dos, or else for the open, unfiled ones."""
        if descriptions and len(self._people) > 1:
            raise TodoliteError(
                f"These are {len(self._people):,} users' to-dos. Choose one with --user, or `only`."
            )
        given = [row._replace(row=None) for row in given_rows(descriptions, None, None, None)]
        if not all(normalise(row.description) for row in given):
            raise TodoliteError("A new to-do is empty. Give it some words.")
        rows: list[Row] = []
        answers: list[dict[str, Any]] = []
        for user, own in (self._people or {"": []}).items():
            known = [self._rows[at] for at in own]
            unfiled = [
                row
                for row in known
                if row.description and not row.done and normalise_list(row.list) in CATCH_ALLS
            ]
            if new := [row._replace(user=user) for row in given] or unfiled:
                rows += new
                answers += suggestions.suggestions(self._model, known, new, min_confidence)
        table = pa.Table.from_pylist(answers, suggestions.SCHEMA)
        return row_table(rows, **dict(zip(table.column_names, table.columns, strict=True)))

    def group(self) -> pa.Table:
        """Every to-do with its group, the largest first. One that fits with no other has none."""
        names, confidences = group_names(self._model, self._vectors)
        groups = defaultdict(list)
        for at, row in enumerate(self._rows):
            groups[row.user, names[at] if row.description else ""].append(at)
        ranked = sorted(
            (user, -len(members), name, at) if name and len(members) > 1 else (user, 0, "", at)
            for (user, name), members in groups.items()
            for at in members
        )
        return self._table(
            [at for *_, at in ranked],
            group=_texts(name or None for *_, name, _ in ranked),
            confidence=pa.array([confidences[at] if name else None for *_, name, at in ranked], pa.float64()),
        )

    def predict(self, *probes: str) -> pa.Table:
        """Each to-do's likeliest label under these probes, or under all, and the confidence in it."""
        fitted = self._model.probes
        columns: dict[str, Any] = {}
        for name in probes or fitted:
            if name not in fitted:
                raise TodoliteError(
                    f"There is no probe {name!r}. Choose from {', '.join(fitted)}, "
                    "or add your labels under `probe.tables` in params.yaml and run the pipeline again."
                )
            labels, confidences = fitted[name].predict(self._vectors)
            column = f"predicted_{name}" if name in SCHEMA.names else name
            columns |= {column: _texts(labels), f"{column}_confidence": confidences}
        return row_table(self._rows, **columns)

    def _table(self, positions: Sequence[int] | np.ndarray, **columns: Any) -> pa.Table:
        return row_table([self._rows[at] for at in positions], **columns)

    @cached_property
    def _normalised(self) -> list[tuple[str, str]]:
        return [(normalise(row.description), normalise_list(row.list)) for row in self._rows]

    @cached_property
    def _people(self) -> dict[str, list[int]]:
        people: dict[str, list[int]] = {}
        for at, row in enumerate(self._rows):
            people.setdefault(row.user, []).append(at)
        return people

    @cached_property
    def _vectors(self) -> np.ndarray:
        return self._model.encode([row.description for row in self._rows], [row.list for row in self._rows])

    @cached_property
    def _index(self) -> SearchIndex:
        return SearchIndex(self._model, self._normalised, self._vectors)


def _texts(values: Iterable[str | None]) -> pa.Array:
    return pa.array(values, pa.string())
