"""The vector that users get."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from todolite.model.config import Blend
from todolite.model.extractor import TodoEncoder
from todolite.model.pretrained import mean_state


class Outputs(NamedTuple):
    embedding: Tensor
    # What the decoder reads:
    intent: Tensor
    states: Tensor


class TodoVector(nn.Module):
    """A blend of the intent and the topic, followed by one number for each value of each facet."""

    def __init__(self, encoder: TodoEncoder, weights: Blend) -> None:
        super().__init__()
        self.encoder, self._weights = encoder, weights
        self.dimension: int = encoder.width + sum(
            len(values) for facet, values in encoder.facet_values.items() if weights.weight_of(facet)
        )

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor) -> Outputs:
        intent, states = self.encoder(ids, mask, types)
        weights = self._weights
        parts = [weights.intent * normalize(intent) + weights.topic * normalize(mean_state(states, mask))]
        for facet, head in zip(self.encoder.facet_values, self.encoder.facets.values(), strict=True):
            if weight := weights.weight_of(facet):
                # The roots of probabilities make a unit vector, and its cosines measure their overlap.
                parts.append(weight * head(intent).softmax(1).sqrt())
        return Outputs(normalize(torch.cat(parts, 1)), intent, states)
