"""A route for each command. The owner's to-dos come with the request, and go with it."""

from collections.abc import Callable

import pyarrow as pa
from fastapi import APIRouter, Response

from todolite.server.replies import reply
from todolite.server.schemas import Command, Duplicates, DuplicatesOf, Group, Predict, Rows, Search, Suggest
from todolite.server.served import ServedEncoder
from todolite.todos.memory import Memory
from todolite.todos.rows import given_rows
from todolite.todos.todos import Todos

ALWAYS_EMPTY = ("user", "file", "other_file")


def add_commands(router: APIRouter, encoder: ServedEncoder) -> None:
    async def answer(body: Command, job: Callable[[Todos], pa.Table]) -> Response:
        return await encoder.run(lambda: _rows(job(_todos(body, encoder))))

    @router.post("/v1/search", response_model=Rows)
    async def search(body: Search) -> Response:
        """Find to-dos by their wording and their meaning."""
        return await answer(body, lambda todos: todos.search(body.query, body.top))

    @router.post("/v1/duplicates", response_model=Rows)
    async def duplicates(body: Duplicates) -> Response:
        """Find the tasks that the owner has entered twice."""
        return await answer(body, lambda todos: todos.duplicates(body.threshold, clusters=body.clusters))

    @router.post("/v1/duplicates_of", response_model=Rows)
    async def duplicates_of(body: DuplicatesOf) -> Response:
        """Find the to-dos that a new one would repeat."""
        return await answer(
            body, lambda todos: todos.duplicates_of(body.description, body.list, threshold=body.threshold)
        )

    @router.post("/v1/suggest", response_model=Rows)
    async def suggest(body: Suggest) -> Response:
        """Suggest one of the owner's lists for a to-do, and its completions, prerequisites and goals."""
        new = body.descriptions or []
        return await answer(
            body,
            lambda todos: todos.suggest(*new, min_confidence=body.min_confidence, lists_only=body.lists_only),
        )

    @router.post("/v1/group", response_model=Rows)
    async def group(body: Group) -> Response:
        """Group the to-dos that can be done together, or that are about one thing."""
        return await answer(body, lambda todos: todos.group(body.by))

    @router.post("/v1/predict", response_model=Rows)
    async def predict(body: Predict) -> Response:
        """Label to-dos with the probes that the pipeline fitted."""
        return await answer(body, lambda todos: todos.predict(*body.probes or []))


def _todos(body: Command, encoder: ServedEncoder) -> Todos:
    columns = ([getattr(todo, name) for todo in body.todos] for name in ("description", "list", "id"))
    given = zip(given_rows(*columns, None), body.todos, strict=True)
    rows = [row._replace(done=todo.done, recurring=todo.recurring) for row, todo in given]
    return Todos._of(rows, Memory(encoder.calibrated, {}))  # the constructor has no column for those two


def _rows(table: pa.Table) -> Response:
    shown = table.select([name for name in table.column_names if name not in ALWAYS_EMPTY])
    return reply({"data": shown.to_pylist()})
