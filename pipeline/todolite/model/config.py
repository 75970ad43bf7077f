"""What a checkpoint needs in order to open. No default here follows params.py, which may change."""

import json
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from todolite.core.errors import TodoliteError

FILE, FORMAT_VERSION = "checkpoint.json", 2
_FIX = "Name a whole models/checkpoint, or run the pipeline to build it."


class _Stored(BaseModel):
    """Other settings are kept as a record. A default is what a file that lacks the setting meant."""

    model_config = ConfigDict(extra="allow", frozen=True)


class Architecture(_Stored):
    """The settings under `train` that shape the encoder."""

    architecture: Literal["transformer", "dan"]
    dan_width: int
    word_dropout: float
    heads: int
    type_embeddings: Literal["extractor", "input", "none"]
    dropout: float
    read_inbox: bool = True
    special_tokens: Literal["all", "fewest"] = "all"
    layers: int | None = None


class Blend(_Stored):
    """The settings under `export` that weigh the parts of the vector."""

    intent: float
    topic: float
    action: float
    setting: float
    place: float
    time: float
    own_facets: float = 0.0

    def weight_of(self, facet: str) -> float:
        return getattr(self, facet) if facet in ("action", "setting", "place", "time") else self.own_facets


class CheckpointConfig(_Stored):
    format_version: int = FORMAT_VERSION
    base: str
    max_tokens: int
    pad_id: int
    examples: int
    facets: dict[str, list[str]]
    train: Architecture
    export: Blend | None = None  # once it is part of an exported encoder

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            stored = json.loads((folder / FILE).read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise TodoliteError(f"{folder} was written by a newer todolite. Upgrade todolite.")
            return cls.model_validate(stored | {"format_version": FORMAT_VERSION})
        except (OSError, KeyError, TypeError, ValueError) as error:
            raise TodoliteError(f"{folder / FILE} is missing or damaged. {_FIX}") from error

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(self.model_dump_json(indent=1), encoding="utf-8")
