"""Pretrained encoders, as they come."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModel, AutoTokenizer, PreTrainedModel
from transformers.utils.logging import disable_progress_bar

from todolite.core.progress import progress
from todolite.model.hardware import autocast, best_device, use_onednn

disable_progress_bar()


def load_encoder(folder: Path) -> PreTrainedModel:
    # On a GPU, transformers would otherwise fetch code from the hub.
    return AutoModel.from_pretrained(folder, dtype=torch.float32, use_kernels=False)


def mean_state(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask.unsqueeze(-1)).sum(1) / mask.sum(1, keepdim=True)


def paired(tokenizer: Any, descriptions: Sequence[str], lists: Sequence[str]) -> list[str]:
    """To-dos as the paper's baselines see them."""
    separator = tokenizer.sep_token or tokenizer.eos_token
    return [f"{text} {separator} {name}" for text, name in zip(descriptions, lists, strict=True)]


class FrozenEncoder:
    """Embeds texts with a pretrained encoder: in bf16 where the hardware has it, and else in fp32."""

    def __init__(self, folder: Path, max_tokens: int) -> None:
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._tokenizer.pad_token = self._tokenizer.pad_token or self._tokenizer.eos_token  # GPT-2 has none
        self._device = best_device()
        self._model = load_encoder(folder).to(self._device).eval()
        use_onednn(self._model, self._device)
        self._max_tokens = max_tokens
        self.width: int = self._model.config.hidden_size

    def encode(self, descriptions: Sequence[str], lists: Sequence[str], pooling: str = "mean") -> np.ndarray:
        return self.embed(paired(self._tokenizer, descriptions, lists), pooling=pooling)

    def batches(self, texts: Sequence[str], label: str) -> Iterator[tuple[list[int], Any, Any]]:
        """Batches of similar length: their indices in `texts`, their tokens and the model's output."""
        lengths = [len(ids) for ids in self._tokenizer(list(texts))["input_ids"]] if texts else []
        order = sorted(range(len(texts)), key=lengths.__getitem__)
        for start in progress(range(0, len(order), 64), label, "batches"):
            rows = order[start : start + 64]
            tokens = self._tokenizer(
                [texts[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=self._max_tokens,
                return_tensors="pt",
            ).to(self._device)
            with torch.no_grad(), autocast(self._device, "auto"):
                output = self._model(**tokens, output_hidden_states=True)
            yield rows, tokens, output

    def embed(self, texts: Sequence[str], label: str = "embedding", pooling: str = "mean") -> np.ndarray:
        """The `mean` of each text's last hidden states, or the `first` of them."""
        vectors = np.zeros((len(texts), self.width), np.float32)
        for rows, tokens, output in self.batches(texts, label):
            states = output.last_hidden_state
            pooled = states[:, 0] if pooling == "first" else mean_state(states, tokens["attention_mask"])
            vectors[rows] = pooled.float().cpu().numpy()
        return vectors
