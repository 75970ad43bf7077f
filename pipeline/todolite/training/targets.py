"""The texts that a decoder learns to write."""

import numpy as np
import torch
from torch import Tensor

from todolite.model.losses import NO_TARGET
from todolite.model.tokens import TodoTokenizer


class Targets:
    """One generation task's texts, as positions in the vocabulary that they use."""

    def __init__(
        self, choices: list[list[str]], tokenizer: TodoTokenizer, confidences: list[list[float]] | None = None
    ) -> None:
        texts = sorted({text for row in choices for text in row})
        encoded = tokenizer.targets(texts)
        vocabulary = np.unique(np.concatenate([*encoded, *tokenizer.targets([""])]))
        self.vocabulary = torch.from_numpy(vocabulary)
        self._tokens = {text: vocabulary.searchsorted(ids) for text, ids in zip(texts, encoded, strict=True)}
        self._choices, self._confidences = choices, confidences

    def draw(self, rows: np.ndarray, random: np.random.Generator) -> Tensor:
        """One of each row's targets at random. A row without any is all padding."""
        drawn = [self._tokens[self._pick(row, random)] if self._choices[row] else () for row in rows]
        padded = np.full((len(rows), max([2, *map(len, drawn)])), NO_TARGET)
        for place, tokens in enumerate(drawn):
            padded[place, : len(tokens)] = tokens
        return torch.from_numpy(padded)

    def _pick(self, row: int, random: np.random.Generator) -> str:
        texts = self._choices[row]
        if self._confidences is None:
            return texts[random.integers(len(texts))]
        running = np.cumsum(self._confidences[row])
        return texts[running.searchsorted(random.random() * running[-1])]
