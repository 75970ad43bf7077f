"""Pretrained encoders, as they come."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils.logging import disable_progress_bar

from todolite.model.hardware import best_device
from todolite.progress import progress

disable_progress_bar()


def load_encoder(folder: Path) -> PreTrainedModel:
    return AutoModel.from_pretrained(folder, dtype=torch.float32)


class FrozenEncoder:
    def __init__(self, folder: Path, max_tokens: int) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._device = best_device()
        self._model = load_encoder(folder).to(self._device).eval()
        self._max_tokens = max_tokens
        self.width: int = self._model.config.hidden_size

    def paired(self, descriptions: Sequence[str], lists: Sequence[str]) -> list[str]:
        """To-dos as the paper's baselines see them."""
        return [
            f"{text} {self._tokenizer.sep_token} {name}"
            for text, name in zip(descriptions, lists, strict=True)
        ]

    def batches(self, texts: Sequence[str], label: str) -> Iterator[tuple[list[int], Any, Any]]:
        """Batches of similar length: their positions in `texts`, their tokens and the model's output."""
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
        for start in progress(range(0, len(order), 64), label, "batches"):
            rows = order[start : start + 64]
            tokens = self._tokenizer(
                [texts[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=self._max_tokens,
                return_tensors="pt",
            ).to(self._device)
            with torch.no_grad():
                output = self._model(**tokens, output_hidden_states=True)
            yield rows, tokens, output

    def embed(self, texts: Sequence[str], label: str = "embedding") -> np.ndarray:
        """The mean of each text's last hidden states."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        for rows, tokens, output in self.batches(texts, label):
            mask = tokens["attention_mask"].unsqueeze(-1)
            vectors[rows] = ((output.last_hidden_state * mask).sum(1) / mask.sum(1)).cpu().numpy()
        return vectors
