"""Run a BERT-like transformer's layers on fewer tokens: neither the start token nor any padding."""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import dropout, linear

from todolite.model import hardware
from todolite.model.dan import FAR_BELOW

KINDS = ("bert", "roberta", "xlm-roberta")  # whose layers are alike


class BertLayers(nn.Module):
    """What the other tokens read of the start token hardly depends on the text, so it is a parameter."""

    def __init__(self, config: Any) -> None:
        super().__init__()
        self._heads, self._width = config.num_attention_heads, config.hidden_size
        self._dropout = config.attention_probs_dropout_prob
        # Its query, key and value in each layer.
        self.start = nn.Parameter(torch.zeros(config.num_hidden_layers, 3 * config.hidden_size))

    @torch.no_grad()
    def fit_start(self, transformer: Any, ids: Tensor, mask: Tensor) -> None:
        """Begin with the start token's mean over these texts."""
        inputs = transformer(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        for at, layer in enumerate(transformer.encoder.layer):
            self.start[at] = _projected(layer, inputs[at][:, 0].mean(0))

    def forward(self, transformer: Any, words: Tensor, mask: Tensor) -> Tensor:
        """Each token's last state. The start token gets the mean of the others'."""
        states, real = transformer.embeddings(inputs_embeds=words)[:, 1:], mask[:, 1:, None]
        (batch, length), hidden = mask.shape, additive_mask(mask)
        is_packed = hardware.can_look_at(mask) and not torch.jit.is_tracing() and not mask.all()
        places = real.flatten().nonzero()[:, 0] if is_packed else None

        def packed(values: Tensor) -> Tensor:
            return values if places is None else values.flatten(0, 1).index_select(0, places)

        def padded(values: Tensor) -> Tensor:
            if places is None:
                return values
            rows = values.new_zeros(real.numel(), values.shape[1])
            return rows.index_copy_(0, places, values).unflatten(0, (batch, -1))

        states, size = packed(states), self._width // self._heads
        for at, layer in enumerate(transformer.encoder.layer):
            own = padded(_projected(layer, states))
            everyones = torch.cat([self.start[at].to(own.dtype).expand(batch, 1, -1), own], 1)
            by_head = everyones.view(batch, length, 3 * self._heads, size).transpose(1, 2)
            queries, keys, values = by_head.split(self._heads, 1)
            attention = (queries[:, :, 1:] @ keys.transpose(2, 3) / math.sqrt(size) + hidden).softmax(-1)
            read = dropout(attention, self._dropout, layer.training) @ values
            read = packed(read.transpose(1, 2).reshape(batch, -1, self._width))
            states = layer.attention.output(read, states)
            states = layer.output(layer.intermediate(states), states)
        states = padded(states)
        return torch.cat([(states * real).sum(1, keepdim=True) / real.sum(1, keepdim=True), states], 1)


def additive_mask(mask: Tensor) -> Tensor:
    """What attention adds to its scores to hide the padding: (batch, 1, 1, tokens)."""
    return FAR_BELOW * (1.0 - mask[:, None, None])


def _projected(layer: Any, states: Tensor) -> Tensor:
    """Queries, keys and values, in one product."""
    maps = [getattr(layer.attention.self, name) for name in ("query", "key", "value")]
    return linear(states, torch.cat([each.weight for each in maps]), torch.cat([each.bias for each in maps]))
