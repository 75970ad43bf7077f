"""The texts that a decoder learns to write."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.losses import NO_TARGET

REMEMBERED = 100_000


class Targets:
    """One generation task's texts, as indices into the vocabulary that they use."""

    def __init__(self, texts: Iterable[Sequence[str]], tokenizer: TodoTokenizer) -> None:
        """`texts` come in chunks."""
        used = {at for chunk in chain([[""]], texts) for ids in tokenizer.targets(chunk) for at in ids}
        self.vocabulary, self._tokenizer = torch.tensor(sorted(used)), tokenizer
        self._known: dict[str, list[int]] = {}

    def draw(
        self,
        choices: pa.ListArray,
        random: np.random.Generator,
        confidences: Sequence[list[float]] | None = None,
    ) -> Tensor:
        """One of each row's texts at random. A row without any is all padding."""
        counts = choices.value_lengths().to_numpy()
        rows = np.flatnonzero(counts)
        picks = (
            _by_confidence([confidences[row] for row in rows.tolist()], random)
            if confidences
            else random.integers(counts[rows])
        )
        drawn = self._tokens(choices.values.take(choices.offsets.to_numpy()[rows] + picks).to_pylist())
        lengths = np.zeros(len(choices), int)
        lengths[rows] = list(map(len, drawn))
        padded = np.full((len(choices), lengths.max(initial=2)), NO_TARGET)
        indices = self.vocabulary.numpy().searchsorted(list(chain.from_iterable(drawn)))
        padded[np.arange(padded.shape[1]) < lengths[:, None]] = indices
        return torch.from_numpy(padded)

    def _tokens(self, texts: list[str]) -> list[list[int]]:
        """The same prerequisites and goals come again and again."""
        if len(self._known) > REMEMBERED:
            self._known.clear()
        new = list(set(texts).difference(self._known))
        self._known.update(zip(new, self._tokenizer.targets(new), strict=True))
        return [self._known[text] for text in texts]


def _by_confidence(confidences: list[list[float]], random: np.random.Generator) -> np.ndarray:
    totals = (list(accumulate(row)) for row in confidences)
    draws = random.random(len(confidences)).tolist()
    return np.array([bisect_left(row, draw * row[-1]) for row, draw in zip(totals, draws, strict=True)], int)
