"""Run an exported encoder with torch: on a GPU, or inside sentence-transformers."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from todolite.core.errors import TodoliteError
from todolite.encoder.tokens import Inputs
from todolite.model.checkpoint import load_intent_encoder
from todolite.model.vector import TodoVector


def load_vector(folder: Path) -> TodoVector:
    encoder, config = load_intent_encoder(folder)
    if not config.export:
        raise TodoliteError(f"{folder} is a checkpoint. Name the encoder that was exported from it.")
    return TodoVector(encoder, config.export).eval()


def torch_runner(folder: Path, device: str) -> Callable[[Inputs], np.ndarray]:
    model = load_vector(folder).to(device)

    @torch.inference_mode()
    def run(inputs: Inputs) -> np.ndarray:
        return model(*(torch.from_numpy(array).to(device) for array in inputs)).embedding.cpu().numpy()

    return run
