"""Encoders for to-dos, trained on weak labels."""

from typing import TYPE_CHECKING

from todolite.errors import TodoliteError

if TYPE_CHECKING:
    from todolite.inference.encoder import Encoder

__all__ = ["Encoder", "TodoliteError"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the workflow and the light commands start quickly.
    if name == "Encoder":
        from todolite.inference.encoder import Encoder

        return Encoder
    raise AttributeError(f"module 'todolite' has no attribute {name!r}")
