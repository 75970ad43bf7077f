"""An exported encoder, with what the commands need of it besides its vectors."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from os import PathLike
from typing import Any

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.core.facets.vocabulary import as_name, own_facets
from todolite.core.hashing import content_hash
from todolite.core.languages import MULTILINGUAL_ADVICE
from todolite.core.messages import logger
from todolite.encoder.encoder import Encoder
from todolite.encoder.fast_runtime import FastRuntime
from todolite.encoder.folder import CALIBRATION, GRAPHS, WEIGHTS, reading
from todolite.todos.duplicates.confidence import Seen
from todolite.todos.probes import PROBES, Probe, read_probes
from todolite.todos.suggest.decoding import Decoder

Model = str | PathLike[str] | Encoder

log = logger(__name__)


class CalibratedEncoder(Encoder):
    @cached_property
    def calibration(self) -> dict[str, Any]:
        with reading(self._folder, CALIBRATION) as file:
            stored = json.loads(file.read_bytes())
            return {name: stored[name] for name in ("centre", "search")}

    def count_unreadable(self, descriptions: Iterable[str]) -> int:
        return sum(not self._runtime.tokenizer.can_read(text) for text in descriptions)

    def embed(self, descriptions: Sequence[str], lists: Sequence[str] | None = None) -> np.ndarray:
        """As `encode`, but all 0 for a text that it cannot read, or one of emoji alone: those look alike."""
        return self.blanked(self.encode(descriptions, lists), descriptions)

    def blanked(self, vectors: np.ndarray, descriptions: Sequence[str]) -> np.ndarray:
        """It leaves `vectors` as they are, since they may be a cache's own."""
        can_read = self._runtime.tokenizer.can_read
        is_read = np.array([can_read(text) and any(map(str.isalnum, text)) for text in descriptions], bool)
        return vectors if is_read.all() else np.where(is_read[:, None], vectors, np.float32(0))

    @cached_property
    def centre(self) -> np.ndarray:
        """The mean vector of ordinary to-dos."""
        return np.array(self.calibration["centre"], np.float32)

    @property
    def fingerprint(self) -> str | None:
        return self._config["fingerprint"]

    @cached_property
    def identity(self) -> str:
        """What its vectors depend on. The fingerprint is too little: a fast encoder has its teacher's."""
        if isinstance(self._runtime, FastRuntime):
            return f"fast {content_hash(self._folder / WEIGHTS)}"
        precision = self._made_from[1] or self._config["precision"]
        return f"{precision} {self.fingerprint or content_hash(self._folder / GRAPHS[precision])}"

    @cached_property
    def probes(self) -> dict[str, Probe]:
        return read_probes(self._folder.resolve().with_name(PROBES), self.fingerprint)

    @property
    def facet_values(self) -> dict[str, list[str]]:
        return self._config["facets"]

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
        names, chances = (
            self.facet_values.get("action", []),
            self.facets(vectors).get("action", vectors[:, :0]),
        )
        return [
            Seen(meaning, dict(zip(names, own, strict=True)))
            for meaning, own in zip(self.meanings(vectors), chances.tolist(), strict=True)
        ]

    def opening(self, description: str, list_name: str) -> str:
        """The verb that the completion decoder puts before a normalised to-do, if it is sure of one."""
        if isinstance(self._runtime, FastRuntime):
            return ""
        return self._decoder.opening(description, *self._runtime.intent_and_states(description, list_name))

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self._folder, self._runtime.tokenizer)


def calibrated(model: Model) -> CalibratedEncoder:
    """Load a folder, or wrap an encoder once, so that its users share what is read from its folder."""
    if isinstance(model, CalibratedEncoder):
        return model
    if not isinstance(model, Encoder):
        return CalibratedEncoder.load(model)
    if "_calibrated" not in vars(model):
        wrapper = CalibratedEncoder.__new__(CalibratedEncoder)
        vars(wrapper).update(vars(model), encode=partial(_encode_with, model))
        vars(model).setdefault("_calibrated", wrapper)  # one step, so that threads agree
    return vars(model)["_calibrated"]


def _encode_with(model: Encoder, descriptions: Sequence[str], lists: Sequence[str] | None) -> np.ndarray:
    return model.encode(descriptions, lists)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)


def centred(vectors: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """Of unit length, but a vector of zeros stays so."""
    moved = vectors - centre
    is_read = np.einsum("ij,ij->i", vectors, vectors) > 0
    moved *= (is_read / np.sqrt(np.einsum("ij,ij->i", moved, moved)).clip(min=1e-9))[:, None]
    return moved


def warn_of_unreadable(count: int) -> None:
    if count:
        message = "This encoder is English, and cannot read the meaning of %s of the to-dos. %s"
        log.warning(message, f"{count:,}", MULTILINGUAL_ADVICE)
