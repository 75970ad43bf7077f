"""Encoders for to-dos, trained on weak labels."""

from importlib import import_module
from typing import TYPE_CHECKING

from todolite.core.errors import TodoliteError
from todolite.core.installation import is_light, require_full_install

if TYPE_CHECKING:
    from todolite.encoder.encoder import Encoder
    from todolite.stages.registry import read_artifact
    from todolite.todos.todos import Todos

__all__ = ["Encoder", "TodoliteError", "Todos", "read_artifact"]
_HOMES = {"Encoder": "encoder.encoder", "Todos": "todos.todos", "read_artifact": "stages.registry"}


def __getattr__(name: str) -> object:
    # Imported on first use, so that the workflow and the light commands start quickly.
    if name == "read_artifact" and is_light():
        # Refused when called, so that `from todolite import *` and `help` work.
        return lambda *_, **__: require_full_install("`read_artifact`")
    if name in _HOMES:
        return getattr(import_module(f"todolite.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'todolite' has no attribute {name!r}")
