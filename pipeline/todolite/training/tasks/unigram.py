"""Reconstruct a description's words from its list's name and its facets (Ebner et al. 2019)."""

import torch
from torch import Tensor

from todolite.encoder.tokens import DESCRIPTION, LIST
from todolite.model.multitask import Encoded, MultiTask
from todolite.model.unigram import UnigramDecoder
from todolite.training.tasks.facets import facet_shares
from todolite.training.tasks.task import Block, Collate, Task, scaled

LABEL_WIDTH = 64


class Unigram(Task):
    def add_head(self, model: MultiTask) -> None:
        used = torch.zeros(len(model.encoder.word_embeddings.weight), dtype=torch.bool)
        for table in self.setup.mixture.read("description"):
            words = set(" ".join(table["description"].to_pylist()).split())
            used[[at for ids in self.setup.tokenizer.pieces(words).values() for at in ids]] = True
        self._facets = model.encoder.facet_values
        labels = 1 + sum(map(len, self._facets.values()))
        self._head = model.unigram = UnigramDecoder(used, model.encoder.width, [labels], LABEL_WIDTH)

    def collate(self, block: Block) -> Collate:
        shares = facet_shares(block, self._facets).values()
        return torch.cat([torch.ones(len(block.rows), 1), *shares], 1).__getitem__

    def loss(self, model: MultiTask, todos: Encoded, labels: Tensor) -> Tensor:
        in_list = todos.types == LIST
        name = (todos.states * in_list.unsqueeze(2)).sum(1) / in_list.sum(1, keepdim=True).clamp(min=1)
        losses = self._head(0, labels, name, todos.ids, todos.types == DESCRIPTION)
        return todos.mean(scaled(losses, self._head.words.out_features))
