"""A route for each command. The owner's to-dos come with the request, and go with it."""

import json
from collections.abc import Callable

import pyarrow as pa
from fastapi import APIRouter, Response

from todolite.core.normalise import DEFAULT_LIST
from todolite.readers.dates import read_dates
from todolite.readers.tags import read_tags
from todolite.server import reply_schemas as out
from todolite.server import request_schemas as ask
from todolite.server.replies import reply, warned
from todolite.server.running import run_command, stop_if_abandoned, warnings_so_far
from todolite.server.served import CommandModel, ServedEncoder
from todolite.todos.calibrated import warn_of_unreadable
from todolite.todos.memory import Memory
from todolite.todos.rows import Row
from todolite.todos.todos import Todos

ALWAYS_EMPTY = ("user", "file", "other_file")


def add_commands(router: APIRouter, encoder: ServedEncoder) -> None:
    async def answer(body: ask.Command, job: Callable[[Todos], pa.Table]) -> Response:
        model = CommandModel(encoder)
        return await run_command(lambda: _reply(job(_todos(body.todos, model))))

    @router.post("/v1/search", response_model=out.Rows[out.Match])
    async def search(body: ask.Search) -> Response:
        """Find to-dos by their wording and their meaning."""
        return await answer(body, lambda todos: todos.search(body.query, body.top))

    @router.post("/v1/duplicates", response_model=out.Rows[out.Pair | out.ClusterMember])
    async def duplicates(body: ask.Duplicates) -> Response:
        """Find the tasks that the owner has entered twice."""
        return await answer(body, lambda todos: todos.duplicates(body.threshold, clusters=body.clusters))

    @router.post("/v1/duplicates_of", response_model=out.Rows[out.Duplicate])
    async def duplicates_of(body: ask.DuplicatesOf) -> Response:
        """Find the to-dos that a new one would repeat."""
        return await answer(
            body,
            lambda todos: todos.duplicates_of(
                body.description, body.list, parent=body.parent, threshold=body.threshold
            ),
        )

    @router.post("/v1/suggest", response_model=out.Rows[out.Suggestion])
    async def suggest(body: ask.Suggest) -> Response:
        """Suggest one of the owner's lists for a to-do, and its completions, prerequisites and goals."""
        new = body.descriptions or []
        return await answer(
            body,
            lambda todos: todos.suggest(*new, min_confidence=body.min_confidence, lists_only=body.lists_only),
        )

    @router.post("/v1/fill", response_model=out.Rows[out.Filled | out.Estimate])
    async def fill(body: ask.Fill) -> Response:
        """Fill the blanks of a column, such as a priority, from the to-dos that have a value."""
        values = [json.dumps(each) if isinstance(each, bool) else each for each in body.values]
        return await answer(
            body, lambda todos: todos.fill(values, body.numeric, min_confidence=body.min_confidence)
        )

    @router.post("/v1/group", response_model=out.Rows[out.Grouped])
    async def group(body: ask.Group) -> Response:
        """Group the to-dos that can be done together, or that are about one thing."""
        return await answer(body, lambda todos: todos.group(body.by))

    @router.post("/v1/predict", response_model=out.Rows[out.Predicted])
    async def predict(body: ask.Predict) -> Response:
        """Label to-dos with the probes that the pipeline fitted."""
        return await answer(body, lambda todos: todos.predict(*body.probes or []))


def _todos(sent: list[ask.Todo], model: CommandModel) -> Todos:
    """Ids and list names stay as they were sent, addresses and all, since the client looks them up."""
    times = read_dates([todo.created for todo in sent], "`created`")
    rows = [
        Row(
            todo.description.strip(),
            todo.list if todo.list and todo.list.strip() else DEFAULT_LIST,
            id="" if todo.id is None else str(todo.id),
            done=todo.done,
            row=number,
            created=created,
            parent=(todo.parent or "").strip() or None,
            tags=read_tags(todo.tags) if todo.tags else (),
            recurring=todo.recurring,
        )
        for number, (todo, created) in enumerate(zip(sent, times, strict=True), 1)
    ]
    warn_of_unreadable(model.count_unreadable(row.description for row in rows))
    return Todos._of(rows, Memory(model, {}))


def _reply(table: pa.Table) -> Response:
    stop_if_abandoned()
    shown = table.select([name for name in table.column_names if name not in ALWAYS_EMPTY])
    return reply({"data": shown.to_pylist()} | warned(warnings_so_far()))
