"""An exported encoder."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Literal, Self

import numpy as np

from todolite.corpus.normalise import normalise, normalise_list
from todolite.errors import TodoliteError
from todolite.inference.folder import GRAPHS, TOKENIZER, TORCH, read_config, reading
from todolite.inference.onnx_runtime import open_graph, run
from todolite.model.tokens import Inputs, TodoTokenizer
from todolite.progress import cores

Precision = Literal["int8", "fp32"]
Device = Literal["auto", "cpu", "cuda"]

CPU_BATCH_TOKENS, GPU_BATCH_TOKENS = 256, 16_384
TOKENISED_AT_ONCE = 16_384
BULK = 10_000  # fewer to-dos than this are done on the CPU before torch has started


class Encoder:
    """Turns to-dos into unit vectors of `dimension` numbers. Make one with `Encoder.load`."""

    def __init__(self, folder: Path, precision: Precision | None, device: Device) -> None:
        if precision not in (None, *GRAPHS) or device not in ("auto", "cpu", "cuda"):
            raise ValueError('`precision` is "int8" or "fp32", and `device` is "auto", "cpu" or "cuda".')
        self._folder, self._config, self._device = folder, read_config(folder), device
        with reading(folder, TOKENIZER) as file:
            self._tokenizer = TodoTokenizer.load(file, self._config["max_tokens"], self._config["pad_id"])
        with reading(folder, GRAPHS[precision or self._config["precision"]]) as file:
            self._session = open_graph(file)
        self.dimension: int = self._config["dimension"]

    @classmethod
    def load(
        cls, folder: str | PathLike[str], *, precision: Precision | None = None, device: Device = "auto"
    ) -> Self:
        """Load the folder that the export stage wrote.

        `precision` is the CPU's, and `export.precision` by default. "auto" uses a GPU for bulk work only.
        """
        return cls(Path(folder), precision, device)

    def encode(self, descriptions: Iterable[str], lists: Iterable[str | None] | None = None) -> np.ndarray:
        """One float32 row per description, in order. A missing list name means the inbox."""
        todos = _normalised(descriptions, lists)
        rows = {todo: row for row, todo in enumerate(dict.fromkeys(todos))}
        distinct, vectors = list(rows), np.empty((len(rows), self.dimension), np.float32)
        wants_gpu = self._device == "cuda" or (self._device == "auto" and len(rows) >= BULK)
        gpu = self._gpu if wants_gpu else None
        for start in range(0, len(rows), TOKENISED_AT_ONCE):
            part = slice(start, start + TOKENISED_AT_ONCE)
            self._fill(vectors[part], distinct[part], gpu)
        return vectors if len(rows) == len(todos) else vectors[[rows[todo] for todo in todos]]

    def _fill(
        self,
        vectors: np.ndarray,
        todos: Sequence[tuple[str, str]],
        gpu: Callable[[Inputs], np.ndarray] | None,
    ) -> None:
        def fill(batch: tuple[list[int], Inputs]) -> None:
            rows, inputs = batch
            vectors[rows] = gpu(inputs) if gpu else run(self._session, inputs, ["embedding"])[0]

        batches = self._tokenizer.batches(todos, GPU_BATCH_TOKENS if gpu else CPU_BATCH_TOKENS)
        if gpu or len(todos) == 1:
            list(map(fill, batches))
        else:
            with ThreadPoolExecutor(cores()) as pool:
                list(pool.map(fill, batches))

    @cached_property
    def _gpu(self) -> Callable[[Inputs], np.ndarray] | None:
        if shutil.which("nvidia-smi"):  # so that no machine without a driver imports torch
            import torch

            from todolite.inference.torch_runtime import torch_runner

            if torch.cuda.is_available() and (self._device == "cuda" or (self._folder / TORCH).exists()):
                with reading(self._folder, TORCH) as folder:
                    return torch_runner(folder, "cuda")
        if self._device == "cuda":
            raise TodoliteError('torch finds no GPU. Install its CUDA build, or use the device "cpu".')
        return None


def _normalised(descriptions: Iterable[str], lists: Iterable[str | None] | None) -> list[tuple[str, str]]:
    if isinstance(descriptions, str) or isinstance(lists, str):
        raise TypeError('Give lists of texts, as in encode(["milk"], ["costco"]).')
    descriptions = list(descriptions)
    lists = [None] * len(descriptions) if lists is None else list(lists)
    if len(lists) != len(descriptions):
        raise ValueError(
            f"{len(descriptions)} descriptions came with {len(lists)} list names. Give one each."
        )
    # NaN, which differs from itself, is a data frame's missing value.
    lists = [name if name == name else None for name in lists]
    if not all(isinstance(text, str) for text in (*descriptions, *filter(None, lists))):
        raise TypeError("Descriptions must be strings, and list names strings or None.")
    return list(zip(map(normalise, descriptions), map(normalise_list, lists), strict=True))
