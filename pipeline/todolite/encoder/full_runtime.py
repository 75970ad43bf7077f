"""Run the full encoder: with ONNX Runtime on the CPU, or with torch on a GPU."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.core.gpu import has_driver, usable_gpus, wanted_device, why_no_gpu
from todolite.core.installation import SWITCH, is_light, require_full_install
from todolite.core.messages import logger
from todolite.core.progress import cores
from todolite.encoder.folder import GRAPHS, TORCH, read_tokenizer, reading
from todolite.encoder.onnx_runtime import open_graph, run
from todolite.encoder.tokens import Inputs

CPU_BATCH_TOKENS, GPU_BATCH_TOKENS = 256, 16_384

log = logger(__name__)


class FullRuntime:
    def __init__(self, folder: Path, config: Mapping[str, Any], precision: str | None, device: str) -> None:
        if device == "cuda":
            require_full_install('The device "cuda"')
        self._folder, self._device, self.tokenizer = folder, device, read_tokenizer(folder, config)
        with reading(folder, GRAPHS[precision or config["precision"]]) as file:
            self._session = open_graph(file)

    def fill(self, vectors: np.ndarray, todos: Sequence[tuple[str, str]], is_bulk: bool) -> None:
        gpu = self._gpu if self._device == "cuda" or (self._device == "auto" and is_bulk) else None

        def fill(batch: tuple[list[int], Inputs]) -> None:
            rows, inputs = batch
            vectors[rows] = gpu(inputs) if gpu else run(self._session, inputs, ["embedding"])[0]

        batches = self.tokenizer.batches(todos, GPU_BATCH_TOKENS if gpu else CPU_BATCH_TOKENS)
        if gpu or len(todos) == 1:
            list(map(fill, batches))
        else:
            with ThreadPoolExecutor(cores()) as pool:
                list(pool.map(fill, batches))

    def intent_and_states(self, description: str, list_name: str) -> list[np.ndarray]:
        """What the decoders read."""
        inputs = self.tokenizer.pad(self.tokenizer.encode([description], [list_name]))
        return run(self._session, inputs, ["intent", "states"])

    @cached_property
    def _gpu(self) -> Callable[[Inputs], np.ndarray] | None:
        is_demanded = self._device == "cuda"
        if not is_demanded and not (
            has_driver() and wanted_device() != "cpu" and (self._folder / TORCH).exists()
        ):
            return None
        if is_light():
            log.warning("Encoding on the CPU: the light install cannot use a GPU. To use it, %s.", SWITCH)
            return None
        if (index := next(usable_gpus(), None)) is not None:
            from todolite.model.runtime import torch_runner

            with reading(self._folder, TORCH) as folder:
                return torch_runner(folder, f"cuda:{index}")
        if is_demanded:
            raise TodoliteError(
                f'torch finds no GPU: {why_no_gpu()}. Install a CUDA build, or use the device "cpu".'
            )
        log.warning("Encoding on the CPU: %s.", why_no_gpu())
        return None
