"""The whole model: the encoder, and a head for each auxiliary task."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from todolite.encoder.tokens import DESCRIPTION, LIST
from todolite.model.extractor import TodoEncoder
from todolite.model.heads import Decoder, Gile, head_name
from todolite.model.losses import (
    anchor_loss,
    element_loss,
    facet_loss,
    generation_loss,
    list_loss,
    scaled,
    topic_loss,
)
from todolite.model.pretrained import mean_state
from todolite.model.unigram import UnigramDecoder
from todolite.params import TrainParams

LABEL_WIDTH = 64
LIST_ANCHOR = 2.0  # how firmly the list task holds its texts to the teacher's topics


class ListBatch(NamedTuple):
    """Some owners' to-dos with no list, and then the names of their lists as texts of their own."""

    ids: Tensor
    mask: Tensor
    types: Tensor
    owners: Tensor
    lists: Tensor
    is_name: Tensor
    topics: Tensor | None


class Batch(NamedTuple):
    """The to-dos of the corpus come first. Those after them have only facets or topics."""

    ids: Tensor
    mask: Tensor
    types: Tensor
    weights: Tensor
    facets: dict[str, Tensor]  # each value's share, or all 0 where the facet is unknown
    anchors: Tensor | None
    topics: Tensor | None  # the teacher's
    # For the to-dos of the corpus:
    targets: dict[str, Tensor]  # by generation task: from the start token on, padded with NO_TARGET
    core: Tensor
    noncore: Tensor
    lists: ListBatch | None = None


class Lite(nn.Module):
    element_weights: Tensor

    def __init__(
        self,
        encoder: TodoEncoder,
        vocabularies: Mapping[str, Tensor],
        element_embeddings: Tensor,
        element_weights: Tensor,
        description_words: Tensor | None,
        params: TrainParams,
    ) -> None:
        """`description_words` marks the tokens that unigram regularisation reconstructs."""
        super().__init__()
        width = encoder.width
        self.encoder = encoder
        self.decoders = nn.ModuleDict(
            {task: Decoder(width, vocabulary, params.dropout) for task, vocabulary in vocabularies.items()}
        )
        self.gile = Gile(element_embeddings, params.dropout)
        self.register_buffer("element_weights", element_weights)
        self._params = params
        if params.task_weights.topic:
            # Only the loss sees this map: the teacher's components keep less of unfamiliar subjects.
            self.to_teacher = nn.Linear(width, width)
        if description_words is not None:
            labels = 1 + sum(map(len, encoder.facet_values.values()))
            self.unigram = UnigramDecoder(description_words, width, [labels], LABEL_WIDTH)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """Each task's share of the loss."""
        intent, states = self.encoder(batch.ids, batch.mask, batch.types)
        corpus = slice(len(batch.core))
        losses = (
            self._papers_losses(intent[corpus], states[corpus], batch.mask[corpus], batch)
            if corpus.stop
            else {}
        )
        if batch.facets:
            heads = self.encoder.facets
            costs = [
                facet_loss(heads[head_name(name)](intent), shares) for name, shares in batch.facets.items()
            ]
            losses["facets"] = torch.stack(costs).sum(0)
        if self._params.task_weights.unigram:
            losses["unigram"] = self._reconstruction_loss(states, batch)
        topics = mean_state(states, batch.mask)
        if batch.anchors is not None:
            losses["anchor"] = anchor_loss(topics, batch.anchors)
        if batch.topics is not None:
            losses["topic"] = topic_loss(self.to_teacher(topics), batch.topics)
        weights = batch.weights / len(intent)
        return {
            task: getattr(self._params.task_weights, task) * (loss * weights[: len(loss)]).sum()
            for task, loss in losses.items()
        } | ({"lists": self._list_loss(batch.lists)} if batch.lists else {})

    def _list_loss(self, batch: ListBatch) -> Tensor:
        topics = mean_state(self.encoder(batch.ids, batch.mask, batch.types)[1], batch.mask)
        loss = list_loss(topics, batch.owners, batch.lists, batch.is_name)
        if batch.topics is not None:
            loss = loss + LIST_ANCHOR * topic_loss(self.to_teacher(topics), batch.topics)
        return self._params.task_weights.lists * loss.mean()

    def _reconstruction_loss(self, states: Tensor, batch: Batch) -> Tensor:
        """The list's name is the first sequence, the description the second, and the facets are the label."""
        labels = torch.cat([torch.ones_like(batch.weights)[:, None], *batch.facets.values()], 1)
        in_list = batch.types == LIST
        name = (states * in_list.unsqueeze(2)).sum(1) / in_list.sum(1, keepdim=True).clamp(min=1)
        loss = self.unigram(0, labels, name, batch.ids, batch.types == DESCRIPTION)
        return scaled(loss, self.unigram.words.out_features)

    def _papers_losses(self, intent: Tensor, states: Tensor, mask: Tensor, batch: Batch) -> dict[str, Tensor]:
        embeddings = self.encoder.word_embeddings.weight
        losses = {}
        for task, targets in batch.targets.items():
            logits = self.decoders[task](intent, states, mask, targets, embeddings)
            loss = generation_loss(logits, targets[:, 1:], self._params.label_smoothing)
            losses[task] = scaled(loss, logits.shape[-1])
        if self._params.task_weights.elements:
            loss = element_loss(self.gile(intent), batch.core, batch.noncore, self.element_weights)
            losses["elements"] = scaled(loss, len(self.element_weights))
        return losses
