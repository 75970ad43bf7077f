"""The texts that a decoder learns to write."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

import numpy as np
import torch
from torch import Tensor

from todolite.model.losses import NO_TARGET
from todolite.model.tokens import TodoTokenizer


class Targets:
    """One generation task's texts, as positions in the vocabulary that they use."""

    def __init__(self, texts: Iterable[Sequence[str]], tokenizer: TodoTokenizer) -> None:
        """`texts` come in chunks."""
        used = {at for chunk in chain([[""]], texts) for ids in tokenizer.targets(chunk) for at in ids}
        self.vocabulary, self._tokenizer = torch.tensor(sorted(used)), tokenizer

    def draw(
        self,
        choices: Sequence[list[str]],
        random: np.random.Generator,
        confidences: Sequence[list[float]] | None = None,
    ) -> Tensor:
        """One of each row's texts at random. A row without any is all padding."""
        rows = [row for row, texts in enumerate(choices) if texts]
        drawn = self._tokenizer.targets(
            [choices[row][_pick(len(choices[row]), confidences and confidences[row], random)] for row in rows]
        )
        lengths = np.zeros(len(choices), int)
        lengths[rows] = list(map(len, drawn))
        padded = np.full((len(choices), lengths.max(initial=2)), NO_TARGET)
        places = self.vocabulary.numpy().searchsorted(list(chain.from_iterable(drawn)))
        padded[np.arange(padded.shape[1]) < lengths[:, None]] = places
        return torch.from_numpy(padded)


def _pick(count: int, confidences: Sequence | None, random: np.random.Generator) -> int:
    if not confidences:
        return int(random.integers(count))
    running = list(accumulate(confidences))
    return bisect_left(running, random.random() * running[-1])
