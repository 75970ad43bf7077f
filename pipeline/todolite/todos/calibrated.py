"""An exported encoder, with what the commands need of it besides its vectors."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from todolite.encoder.encoder import Encoder
from todolite.encoder.fast_runtime import FastRuntime
from todolite.encoder.folder import CALIBRATION, reading
from todolite.encoder.tokens import TodoTokenizer
from todolite.todos.probes import PROBES, Probe, read_probes
from todolite.todos.suggest.decoding import COLUMNS, Decoders


class CalibratedEncoder(Encoder):
    @cached_property
    def calibration(self) -> dict[str, Any]:
        with reading(self._folder, CALIBRATION) as file:
            stored = json.loads(file.read_bytes())
            return {name: stored[name] for name in ("centre", "search", "duplicates", "lists")}

    @property
    def fingerprint(self) -> str | None:
        return self._config["fingerprint"]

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
            name: part / part.sum(1, keepdims=True)
            for name, part in zip(self.facet_values, parts, strict=False)
        }

    def meanings(self, vectors: np.ndarray) -> np.ndarray:
        """The part of each vector that comes before the facets, centred and of unit length."""
        width = self.dimension - sum(map(len, self.facet_values.values()))
        return unit(vectors[:, :width] - np.array(self.calibration["centre"][:width], np.float32))

    def centred(self, vectors: np.ndarray) -> np.ndarray:
        return unit(vectors - np.array(self.calibration["centre"], np.float32))

    def spell_out(self, description: str, list_name: str) -> dict[str, list[str]]:
        """The completions, prerequisites and goals of a normalised to-do. The fast encoder has none."""
        if isinstance(self._runtime, FastRuntime):
            return {column: [] for column in COLUMNS.values()}
        return self._decoders.write(description, *self._runtime.intent_and_states(description, list_name))

    @property
    def _tokenizer(self) -> TodoTokenizer:
        return self._runtime.tokenizer

    @cached_property
    def _decoders(self) -> Decoders:
        return Decoders(self._folder, self._tokenizer)

    def common_words(self, words: Iterable[str]) -> set[str]:
        """Those that the tokenizer holds whole. Any other may be a typo."""
        return {word for word, ids in self._tokenizer.pieces(set(words)).items() if len(ids) == 1}


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
