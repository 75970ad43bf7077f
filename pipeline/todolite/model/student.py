"""The fast encoder, as it is trained."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from todolite.encoder.tokens import DESCRIPTION, LIST
from todolite.model.dan import Pooling
from todolite.model.heads import facet_heads
from todolite.params import DistilParams


class Student(nn.Module):
    """The mean of the description's token vectors, corrected by a hidden layer that also reads the list."""

    def __init__(self, words: Tensor, facets: Mapping[str, Sequence[str]], params: DistilParams) -> None:
        super().__init__()
        self.width = width = words.shape[1]
        # The table is kept at the scale at which the layers' learning rate moves it at its own.
        pace = params.word_learning_rate / params.learning_rate
        self.word_embeddings = nn.Embedding.from_pretrained(words / pace, freeze=False, sparse=True)
        self.gain, self.pooling = pace / words.std().item(), Pooling(0.0)
        self.hidden, self.out = nn.Linear(3 * width, params.width), nn.Linear(params.width, width)
        nn.init.zeros_(self.out.weight)  # so that it starts as the mean
        self.facets, self.facet_values = facet_heads(width, facets), facets

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor) -> tuple[Tensor, Tensor]:
        """The intent vectors, and the vectors of the distinct tokens."""
        used, ids = ids.unique(return_inverse=True)
        words = self.gain * self.word_embeddings(used)
        mean = self.pooling.look_up(words, ids, types == DESCRIPTION, with_max=False)
        pooled = torch.cat([mean, self.pooling.look_up(words, ids, types == LIST)], 1)
        return mean + self.out(self.hidden(pooled).relu()), words
