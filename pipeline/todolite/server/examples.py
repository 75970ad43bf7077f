"""The requests that /docs offers to try."""

from typing import Any

from pydantic import ConfigDict

_TODOS: list[dict[str, Any]] = [
    {"id": "1", "description": "buy milk", "list": "Groceries", "created": "2025-03-03T08:30:00Z"},
    {"id": "2", "description": "eggs", "list": "Groceries", "created": "2025-03-03T08:31:00Z"},
    {"id": "3", "description": "apples", "list": "Groceries", "created": "2025-03-03T08:32:00Z"},
    {"id": "4", "description": "pay the rent", "list": "Bills", "recurring": True, "tags": ["monthly"]},
    {"id": "5", "description": "pay the gas bill", "list": "Bills", "done": True},
    {"id": "6", "description": "read the meter", "list": "Bills", "parent": "pay the gas bill"},
    {"id": "7", "description": "Buy milk!", "created": "2025-03-05T17:10:00Z"},
]


def example(**fields: Any) -> ConfigDict:
    """A command's request: one owner's to-dos, and these fields."""
    request: dict[str, Any] = fields | {"todos": _TODOS}
    return ConfigDict(json_schema_extra={"examples": [request]})
