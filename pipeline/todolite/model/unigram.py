"""Unigram generative regularisation (Ebner et al. 2019)."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


class UnigramDecoder(nn.Module):
    """Reconstructs a second sequence's words from [task, projected label, encoding of the first]."""

    places: Tensor

    def __init__(self, written: Tensor, width: int, label_counts: Sequence[int], label_width: int) -> None:
        """`written` marks the words that it can write. `label_counts` has an entry for each task."""
        super().__init__()
        self.register_buffer("places", (written.cumsum(0) - 1).where(written, -1))
        self.labels = nn.ModuleList(nn.Linear(count, label_width, bias=False) for count in label_counts)
        self.words = nn.Linear(len(label_counts) + label_width + width, int(written.sum()))

    def forward(self, task: int, labels: Tensor, first: Tensor, second: Tensor, is_word: Tensor) -> Tensor:
        """The negative log-probability of the ids in each row of `second`."""
        tasks = torch.eye(len(self.labels), device=first.device)[task].expand(len(first), -1)
        chances = self.words(torch.cat([tasks, self.labels[task](labels), first], 1)).log_softmax(1)
        places = self.places[second]
        return -(chances.gather(1, places.clamp(min=0)) * (is_word & (places >= 0))).sum(1)
