"""Encoders for to-dos, trained on weak labels."""

from importlib import import_module
from typing import TYPE_CHECKING

from todolite.core.errors import TodoliteError

if TYPE_CHECKING:
    from todolite.encoder.encoder import Encoder
    from todolite.todos.todos import Todos

__all__ = ["Encoder", "TodoliteError", "Todos"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the workflow and the light commands start quickly.
    if name in __all__:
        return getattr(import_module(f"todolite.{name.lower()}.{name.lower()}"), name)
    raise AttributeError(f"module 'todolite' has no attribute {name!r}")
