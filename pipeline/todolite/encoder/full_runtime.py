"""Run the full encoder: with ONNX Runtime on the CPU, or with torch on a GPU."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np

from todolite.core.errors import TodoliteError
from todolite.core.gpu import has_driver, usable_gpus, wanted_device, why_no_gpu
from todolite.core.installation import SWITCH, is_light, require_full_install
from todolite.core.messages import logger
from todolite.core.progress import cores
from todolite.encoder.folder import GRAPHS, TORCH, read_tokenizer, reading
from todolite.encoder.loaded_folder import LoadedFolder
from todolite.encoder.onnx_runtime import open_graph, run
from todolite.encoder.tokens import Inputs

CPU_BATCH_TOKENS, GPU_BATCH_TOKENS = 256, 16_384

log = logger(__name__)


class FullRuntime:
    def __init__(self, folder: LoadedFolder, precision: str | None, device: str) -> None:
        if device == "cuda":
            require_full_install('The device "cuda"')
        self._folder, self._device = folder, device
        self._cpu_precision = precision or folder.config["precision"]
        self.tokenizer = read_tokenizer(folder.path, folder.config)
        with reading(folder.path, GRAPHS[self._cpu_precision]) as file:
            self._session = open_graph(file)
        # Unless a precision is asked for, the vectors that a GPU wrote in fp32 serve as well as its own.
        self.stand_ins = {self.identity, self._identity(precision or "fp32")}

    @property
    def identity(self) -> str:
        """What its vectors depend on. With the device "auto", that holds only after `choose_device`."""
        return self._identity("fp32" if self._device == "cuda" else self._cpu_precision)

    def choose_device(self, is_bulk: bool) -> None:
        """Settle "auto" for good, so that all later vectors have one precision."""
        self._device = "cuda" if self._gpu_for(is_bulk) else "cpu"

    def fill(self, vectors: np.ndarray, todos: Sequence[tuple[str, str]], is_bulk: bool) -> None:
        gpu = self._gpu_for(is_bulk)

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

    def _identity(self, precision: str) -> str:
        return f"{precision} {self._folder.config['fingerprint']}"

    def _gpu_for(self, is_bulk: bool) -> Callable[[Inputs], np.ndarray] | None:
        return self._gpu if self._device == "cuda" or (self._device == "auto" and is_bulk) else None

    @cached_property
    def _gpu(self) -> Callable[[Inputs], np.ndarray] | None:
        is_demanded = self._device == "cuda"
        may_help = has_driver() and wanted_device() != "cpu" and (self._folder.path / TORCH).exists()
        if not (is_demanded or may_help):
            return None
        if is_light():
            cause = f"the light install cannot use a GPU. To use it, {SWITCH}"
        elif not is_demanded and self._folder.is_replaced:
            cause = f"{self._folder.path} has changed since it was loaded"
        elif (index := next(usable_gpus(), None)) is None:
            cause = why_no_gpu()
        else:
            from todolite.model.runtime import torch_runner

            with reading(self._folder.path, TORCH) as folder:
                runner = torch_runner(folder, f"cuda:{index}")
            self._folder.check_not_replaced()
            return runner
        if is_demanded:
            raise TodoliteError(
                f'torch finds no GPU: {cause}. Install a CUDA build, or use the device "cpu".'
            )
        log.warning("Encoding on the CPU: %s.", cause)
        return None
