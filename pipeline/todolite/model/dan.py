"""Deep averaging networks, which read a text as a bag of words (Iyyer et al. 2015; Ebner et al. 2019)."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from todolite.encoder.tokens import DESCRIPTION, LIST
from todolite.model.config import Architecture
from todolite.model.heads import facet_heads

FAR_BELOW = -1e4


class Pooling(nn.Module):
    """The mean of a sequence's word vectors, and then their maximum. Training drops whole words."""

    def __init__(self, word_dropout: float) -> None:
        super().__init__()
        self._word_dropout = word_dropout

    def forward(self, vectors: Tensor, is_word: Tensor) -> Tensor:
        counted = self._kept(is_word).to(vectors.dtype)
        count = counted.sum(1, keepdim=True)
        mean = ((counted / count.clamp(min=1)).unsqueeze(1) @ vectors).squeeze(1)
        largest = (vectors + FAR_BELOW * (1 - counted).unsqueeze(2)).max(1).values
        return torch.cat([mean, largest * count.clamp(max=1)], 1)

    def look_up(self, table: Tensor, ids: Tensor, is_word: Tensor, with_max: bool = True) -> Tensor:
        """The same for rows of a table, with no vector made for each token."""
        kept = self._kept(is_word)
        starts = kept.sum(1).cumsum(0) - kept.sum(1)
        modes = ("mean", "max") if with_max else ("mean",)
        return torch.cat([embedding_bag(ids[kept], table, starts, mode=mode) for mode in modes], 1)

    def _kept(self, is_word: Tensor) -> Tensor:
        if not (self.training and self._word_dropout):
            return is_word
        kept = is_word & (torch.rand(is_word.shape, device=is_word.device) >= self._word_dropout)
        return kept.where(kept.any(1, keepdim=True), is_word)


class DanEncoder(nn.Module):
    """Stands in for the transformer and the intent extractor. It knows which words are the list's."""

    def __init__(self, words: Tensor, facets: Mapping[str, Sequence[str]], config: Architecture) -> None:
        super().__init__()
        self.width = width = words.shape[1]
        self.word_embeddings = nn.Embedding.from_pretrained(words.detach().clone(), freeze=False)
        # What is learnt here reaches the words that training never meets.
        self.adapter = nn.Linear(width, width, bias=False)
        self.adapter.weight.data = torch.eye(width) / words.detach().std()
        self.pooling = Pooling(config.word_dropout)
        self.projection = nn.Linear(4 * width, config.dan_width)
        self.dropout = nn.Dropout(config.dropout)
        self.out = nn.Linear(config.dan_width, width)
        self.facets, self.facet_values = facet_heads(width, facets), facets

    @property
    def pretrained(self) -> nn.Module:
        return self.word_embeddings

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor) -> tuple[Tensor, Tensor]:
        """The intent vectors and the word vectors."""
        states = self.adapter(self.word_embeddings(ids))
        description = self.pooling(states, types == DESCRIPTION)
        pooled = torch.cat([description, self.pooling(states, types == LIST)], 1)
        return pooled[:, : self.width] + self.out(self.dropout(self.projection(pooled).relu())), states
