"""Routes that FastAPI documents, but whose bodies pydantic reads in one step.

That spares each request FastAPI's dependency solver, and refuses the lone surrogates that `json` lets in.
"""

from codecs import BOM_UTF8
from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from todolite.core.errors import TodoliteError
from todolite.server.replies import Refusal


class JsonRoute(APIRoute):
    """Its endpoint takes `body`, a model of what the gate has read, and returns a `Response`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        model = get_type_hints(self.endpoint)["body"]

        async def handle(request: Request) -> Response:
            try:
                body = model.model_validate_json(request.state.body.removeprefix(BOM_UTF8))
            except ValidationError as error:
                return _explained(error).reply()
            try:
                return await self.endpoint(body)
            except TodoliteError as error:
                return Refusal(400, str(error)).reply()

        return handle


def _explained(error: ValidationError) -> Refusal:
    first = error.errors(include_url=False, include_input=False)[0]
    # The names of a union's members, such as "function-after[...]", are no part of a field's place.
    place = ".".join(str(part) for part in first["loc"] if "[" not in str(part))
    cause = first["msg"].removeprefix("Value error, ")
    return Refusal(400, f"{place or 'The body'}: {cause}.", place or None)
