"""JSON replies, and errors in the shape that OpenAI's clients read."""

from collections.abc import Mapping

import orjson
from fastapi import Response

KINDS = {401: "authentication_error", 429: "rate_limit_error", 500: "server_error", 503: "server_error"}


class Refusal(Exception):
    def __init__(
        self, status: int, message: str, param: str | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        self.status, self.message, self.param, self.headers = status, message, param, headers

    def reply(self) -> Response:
        kind = KINDS.get(self.status, "invalid_request_error")
        error = {"message": self.message, "type": kind, "param": self.param, "code": None}
        return reply({"error": error}, self.status, self.headers)


def reply(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """Each float32 gets the fewest digits that read back as itself, without becoming a Python float."""
    body = orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY)
    return Response(body, status, headers, "application/json")


def warned(warnings: list[str]) -> dict[str, list[str]]:
    """A reply's `warnings`, which it has only if there are any."""
    return {"warnings": warnings} if warnings else {}
