"""An exported encoder."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.core.gpu import Device
from todolite.core.normalise import normalise, normalise_list
from todolite.core.values import as_list
from todolite.encoder.fast_runtime import FastRuntime
from todolite.encoder.folder import FAST_KIND, GRAPHS
from todolite.encoder.loaded_folder import LoadedFolder
from todolite.encoder.locating import ModelName, locate

if TYPE_CHECKING:
    from todolite.encoder.full_runtime import FullRuntime

Precision = Literal["int8", "fp32"]

TOKENISED_AT_ONCE = 16_384
BULK = 10_000  # fewer to-dos than this are done on the CPU before torch has started


class Encoder:
    """Turns to-dos into unit vectors of `dimension` numbers. Make one with `Encoder.load`."""

    def __init__(self, folder: Path, precision: Precision | None, device: Device) -> None:
        if precision not in (None, *GRAPHS) or device not in ("auto", "cpu", "cuda"):
            raise ValueError('`precision` is "int8" or "fp32", and `device` is "auto", "cpu" or "cuda".')
        self.folder, self._options = LoadedFolder(folder), (precision, device)
        self.runtime: FastRuntime | FullRuntime
        if self.folder.config["kind"] != FAST_KIND:
            from todolite.encoder import full_runtime  # the fast encoder does without ONNX Runtime

            self.runtime = full_runtime.FullRuntime(self.folder, precision, device)
        elif device == "cuda":
            raise TodoliteError(f'{folder} is a fast encoder, which runs on the CPU. Use the device "cpu".')
        else:
            self.runtime = FastRuntime(self.folder)
        self.folder.check_not_replaced()
        self.dimension: int = self.folder.config["dimension"]
        self.fingerprint: str = self.folder.config["fingerprint"]

    @classmethod
    def load(
        cls, folder: ModelName = None, *, precision: Precision | None = None, device: Device = "auto"
    ) -> Self:
        """Load a project's models/encoder or models/fast, "bundled", or a Hugging Face hub id.

        With no name, it is models/encoder if that is there, and else the bundled model.
        `precision` is the CPU's, and `export.precision` by default. "auto" uses a GPU for bulk work only.
        """
        return cls(locate(folder), precision, device)

    def __getstate__(self) -> dict[str, Any]:
        """The fast encoder is pickled whole, and the full one by its folder and options."""
        if isinstance(self.runtime, FastRuntime):
            return self.__dict__
        return {"made_from": (self.folder.path, *self._options), "fingerprint": self.fingerprint}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "made_from" not in state:
            return self.__dict__.update(state)
        Encoder.__init__(self, *state["made_from"])
        if self.fingerprint != state["fingerprint"]:
            raise TodoliteError(
                f"{self.folder.path} holds another encoder than the one that was pickled. Load it anew."
            )

    def encode(self, descriptions: Iterable[str], lists: Iterable[str | None] | None = None) -> np.ndarray:
        """One float32 row per description, in order. A missing list name means the inbox."""
        todos = _normalised(descriptions, lists)
        rows = {todo: row for row, todo in enumerate(dict.fromkeys(todos))}
        distinct, vectors = list(rows), np.empty((len(rows), self.dimension), np.float32)
        for start in range(0, len(rows), TOKENISED_AT_ONCE):
            part = slice(start, start + TOKENISED_AT_ONCE)
            self.runtime.fill(vectors[part], distinct[part], is_bulk=len(rows) >= BULK)
        return vectors if len(rows) == len(todos) else vectors[[rows[todo] for todo in todos]]


def _normalised(descriptions: Iterable[str], lists: Iterable[str | None] | None) -> list[tuple[str, str]]:
    advice = 'Give lists of texts, as in encode(["milk"], ["costco"]) or encode(frame["title"]).'
    descriptions = as_list(descriptions, advice)
    lists = [None] * len(descriptions) if lists is None else as_list(lists, advice)
    if len(lists) != len(descriptions):
        raise ValueError(f"Got {len(descriptions)} descriptions and {len(lists)} list names. Give one each.")
    if not all(isinstance(text, str) for text in (*descriptions, *filter(None, lists))):
        raise TypeError("Descriptions must be strings, with none missing, and list names strings or None.")
    names = {name: normalise_list(name) for name in set(lists)}
    return list(zip(map(normalise, descriptions), map(names.__getitem__, lists), strict=True))
