"""The whole model: the encoder, and a head for each auxiliary task."""

from collections.abc import Mapping
from typing import NamedTuple

from torch import Tensor, nn

from todolite.model.extractor import IntentEncoder
from todolite.model.heads import Decoder, Gile
from todolite.model.losses import element_loss, generation_loss, scaled
from todolite.params import TrainParams


class Batch(NamedTuple):
    ids: Tensor
    mask: Tensor
    types: Tensor
    targets: dict[str, Tensor]  # by generation task: from the start token on, padded with NO_TARGET
    core: Tensor
    noncore: Tensor
    weights: Tensor  # of each to-do


class Lite(nn.Module):
    element_weights: Tensor

    def __init__(
        self,
        encoder: IntentEncoder,
        vocabularies: Mapping[str, Tensor],
        element_embeddings: Tensor,
        element_weights: Tensor,
        params: TrainParams,
    ) -> None:
        super().__init__()
        width = encoder.transformer.config.hidden_size
        self.encoder = encoder
        self.decoders = nn.ModuleDict(
            {task: Decoder(width, vocabulary, params.dropout) for task, vocabulary in vocabularies.items()}
        )
        self.gile = Gile(element_embeddings, params.dropout)
        self.register_buffer("element_weights", element_weights)
        self._params = params

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """Each task's share of the loss."""
        intent, states = self.encoder(batch.ids, batch.mask, batch.types)
        embeddings = self.encoder.transformer.get_input_embeddings().weight
        losses = {}
        for task, targets in batch.targets.items():
            logits = self.decoders[task](intent, states, batch.mask, targets[:, :-1].clamp(min=0), embeddings)
            loss = generation_loss(logits, targets[:, 1:], self._params.label_smoothing)
            losses[task] = scaled(loss, logits.shape[-1])
        if self._params.task_weights.elements:
            loss = element_loss(self.gile(intent), batch.core, batch.noncore, self.element_weights)
            losses["elements"] = scaled(loss, len(self.element_weights))
        return {
            task: getattr(self._params.task_weights, task) * (loss * batch.weights).mean()
            for task, loss in losses.items()
        }
