"""An exported encoder, with what the commands need of it besides its vectors."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, Self, cast

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.core.facets.vocabulary import as_name, own_facets
from todolite.core.languages import MULTILINGUAL_ADVICE, count_not_english, is_foreign_script
from todolite.core.messages import logger
from todolite.encoder.encoder import Encoder
from todolite.encoder.fast_runtime import FastRuntime
from todolite.encoder.folder import CALIBRATION, TRAINED_ON
from todolite.encoder.locating import ModelName
from todolite.todos.duplicates.confidence import Seen
from todolite.todos.probes import Probe, read_probes
from todolite.todos.suggest.decoding import Decoder
from todolite.todos.trained_on import TrainedOn

log = logger(__name__)


class CalibratedEncoder:
    """Cheap to make: what it reads from the model's folder is kept with the encoder."""

    is_quiet = False  # whether `Todos` keeps from warning of the texts that it cannot read

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self.dimension, self.fingerprint = encoder.dimension, encoder.fingerprint

    @classmethod
    def load(cls, model: "Model") -> Self:
        """Load a folder, or wrap a loaded encoder."""
        if isinstance(model, CalibratedEncoder):
            return cast(Self, model)
        return cls(model if isinstance(model, Encoder) else Encoder.load(model))

    def encode(self, descriptions: Iterable[str], lists: Iterable[str | None] | None = None) -> np.ndarray:
        return self.encoder.encode(descriptions, lists)

    @cached_property
    def calibration(self) -> dict[str, Any]:
        return self.encoder.folder.parsed(CALIBRATION, _calibration)

    @property
    def is_multilingual(self) -> bool:
        return self.encoder.runtime.tokenizer.is_multilingual

    def can_read(self, text: str) -> bool:
        """Whether it has tokens for the text's script."""
        return not is_foreign_script(text) or self.is_multilingual

    def count_unreadable(self, descriptions: Iterable[str]) -> int:
        """Count those that it cannot read, or reads badly because they are not English."""
        count = count_not_english(descriptions)
        return 0 if count and self.is_multilingual else count

    def embed(self, descriptions: Sequence[str], lists: Sequence[str] | None = None) -> np.ndarray:
        """As `encode`, but all 0 for a text that it cannot read, or one of emoji alone: those look alike."""
        return self.blanked(self.encode(descriptions, lists), descriptions)

    def blanked(self, vectors: np.ndarray, descriptions: Sequence[str]) -> np.ndarray:
        """It leaves `vectors` as they are, since they may be a cache's own."""
        is_read = np.array(
            [self.can_read(text) and any(map(str.isalnum, text)) for text in descriptions], bool
        )
        return vectors if is_read.all() else np.where(is_read[:, None], vectors, np.float32(0))

    @cached_property
    def centre(self) -> np.ndarray:
        """The mean vector of ordinary to-dos."""
        return np.array(self.calibration["centre"], np.float32)

    @property
    def trained_on(self) -> TrainedOn | None:
        """The to-dos whose lists it learnt, or None if its folder has no such record."""
        folder = self.encoder.folder
        return folder.parsed(TRAINED_ON, TrainedOn.parse) if folder.has(TRAINED_ON) else None

    @cached_property
    def probes(self) -> dict[str, Probe]:
        return read_probes(self.encoder.folder)

    @property
    def facet_values(self) -> dict[str, list[str]]:
        return self.encoder.folder.config["facets"]

    def facets(self, vectors: np.ndarray) -> dict[str, np.ndarray]:
        """The probability of each value of each facet."""
        sizes = list(map(len, self.facet_values.values()))
        parts = np.split(vectors[:, self.dimension - sum(sizes) :] ** 2, np.cumsum(sizes, dtype=int), 1)
        return {
            name: part / part.sum(1, keepdims=True).clip(min=1e-12)
            for name, part in zip(self.facet_values, parts, strict=False)
        }

    @property
    def predicted(self) -> list[str]:
        """The labels that `predict` knows."""
        return list(dict.fromkeys([*self.probes, *own_facets(self.facet_values)]))

    def predict(self, name: str, vectors: np.ndarray) -> tuple[list[str], np.ndarray]:
        """Each to-do's likeliest value of a user's facet, or else of a probe, and its probability."""
        if (facet := as_name(name)) in own_facets(self.facet_values):
            chances = self.facets(vectors)[facet]
            return [self.facet_values[facet][at] for at in chances.argmax(1)], chances.max(1)
        if name not in self.probes:
            raise TodoliteError(
                f"There is no probe {name!r}. Choose from {', '.join(self.predicted)}, or add your "
                "labels under `facets.tables` or `probe.tables` in params.yaml and run the pipeline again."
            )
        return self.probes[name].predict(vectors)

    def meanings(self, vectors: np.ndarray) -> np.ndarray:
        """The part of each vector that comes before the facets, centred and of unit length."""
        width = self.dimension - sum(map(len, self.facet_values.values()))
        return centred(vectors[:, :width], self.centre[:width])

    def see(self, todos: Sequence[tuple[str, str]]) -> list[Seen]:
        return self.seen(self.embed(*zip(*todos, strict=True)))

    def seen(self, vectors: np.ndarray) -> list[Seen]:
        names = self.facet_values.get("action", [])
        chances = self.facets(vectors).get("action", vectors[:, :0])
        return [
            Seen(meaning, dict(zip(names, own, strict=True)))
            for meaning, own in zip(self.meanings(vectors), chances.tolist(), strict=True)
        ]

    def opening(self, description: str, list_name: str) -> str:
        """The verb that the completion decoder puts before a normalised to-do, if it is sure of one."""
        runtime = self.encoder.runtime
        if isinstance(runtime, FastRuntime):
            return ""
        decoder = Decoder(self.encoder.folder, runtime.tokenizer)
        return decoder.opening(description, *runtime.intent_and_states(description, list_name))


Model = ModelName | Encoder | CalibratedEncoder


def _calibration(content: bytes) -> dict[str, Any]:
    stored = json.loads(content)
    return {"centre": stored["centre"], "search": stored["search"]} | stored


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)


def centred(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Of unit length, but a vector of zeros stays so."""
    moved = vectors - centre
    is_read = np.einsum("ij,ij->i", vectors, vectors) > 0
    moved *= (is_read / np.sqrt(np.einsum("ij,ij->i", moved, moved)).clip(min=1e-9))[:, None]
    return moved


def unreadable_warning(count: int) -> str:
    cause = f"This encoder is English, and cannot read the meaning of {count:,} of the to-dos."
    return f"{cause} {MULTILINGUAL_ADVICE}"


def warn_of_unreadable(count: int) -> None:
    if count:
        log.warning(unreadable_warning(count))
