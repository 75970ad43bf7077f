"""The intent extractor (paper, equations 1 to 6), and the encoder that it completes."""

import math
from collections.abc import Mapping, Sequence
from typing import cast

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from todolite.encoder.tokens import TOKEN_TYPES
from todolite.model import hardware
from todolite.model.bert_layers import KINDS, BertLayers, additive_mask
from todolite.model.config import Architecture
from todolite.model.dan import DanEncoder
from todolite.model.heads import facet_heads
from todolite.model.layer_stack import keep_layers


class IntentExtractor(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.types = nn.Embedding(len(TOKEN_TYPES), width)
        self.keys = nn.Linear(width, width, bias=False)  # W_u of every head
        self.values = nn.Linear(width, width, bias=False)  # W_v
        self.queries = nn.Parameter(torch.zeros(heads, width // heads))
        self.dropout, self._head_width = nn.Dropout(dropout), width // heads
        # Start as mean pooling, which keeps what the pretrained encoder knows.
        nn.init.zeros_(self.types.weight)
        nn.init.eye_(self.values.weight)

    def forward(self, states: Tensor, mask: Tensor, types: Tensor | None) -> Tensor:
        """The sum of the contributions (4). Pooling before W_v spares a product for each token."""
        attention, typed = self._attend(states, mask, types)
        pooled = (attention.transpose(1, 2) @ typed).transpose(0, 1)
        return (pooled @ self._by_head(self.values).transpose(1, 2)).transpose(0, 1).flatten(1)

    def contributions(self, states: Tensor, mask: Tensor, types: Tensor | None) -> Tensor:
        """What each token adds to the intent vector."""
        attention, typed = self._attend(states, mask, types)
        values = self.values(typed).unflatten(-1, self.queries.shape)  # (2)
        return (attention.unsqueeze(-1) * values).flatten(2)  # (5)

    def _attend(self, states: Tensor, mask: Tensor, types: Tensor | None) -> tuple[Tensor, Tensor]:
        typed = self.dropout(states.tanh() + (0 if types is None else self.types(types).tanh()))  # (6)
        # Each head's query goes through its W_u (1) once, in place of every token.
        queries = (self.queries.unsqueeze(2) * self._by_head(self.keys)).sum(1) / math.sqrt(self._head_width)
        return (typed @ queries.T).masked_fill(mask.unsqueeze(-1) == 0, -math.inf).softmax(1), typed  # (3)

    def _by_head(self, layer: nn.Linear) -> Tensor:
        return layer.weight.view(-1, self._head_width, layer.in_features)


class IntentEncoder(nn.Module):
    def __init__(
        self, transformer: PreTrainedModel, facets: Mapping[str, Sequence[str]], config: Architecture
    ) -> None:
        super().__init__()
        self.width = width = transformer.config.hidden_size
        self.transformer = transformer
        if config.layers:
            keep_layers(transformer, config.layers)
            transformer.config.num_hidden_layers = min(config.layers, transformer.config.num_hidden_layers)
        skips_start = config.special_tokens == "fewest" and transformer.config.model_type in KINDS
        self.layers = BertLayers(transformer.config) if skips_start else None
        self.extractor = IntentExtractor(width, config.heads, config.dropout)
        self.facets, self.facet_values = facet_heads(width, facets), facets
        self._typed_at = config.type_embeddings

    @property
    def pretrained(self) -> nn.Module:
        return self.transformer

    @property
    def word_embeddings(self) -> nn.Embedding:
        return cast(nn.Embedding, self.transformer.get_input_embeddings())

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor) -> tuple[Tensor, Tensor]:
        """The intent vectors z and the token states H."""
        states = self._states(ids, mask, types)
        return self.extractor(states, mask, types if self._typed_at == "extractor" else None), states

    def contributions(self, ids: Tensor, mask: Tensor, types: Tensor) -> tuple[Tensor, Tensor]:
        states, added_types = self._states(ids, mask, types), types if self._typed_at == "extractor" else None
        return self.extractor.contributions(states, mask, added_types), states

    def _states(self, ids: Tensor, mask: Tensor, types: Tensor) -> Tensor:
        words = self.word_embeddings(ids)
        if self._typed_at == "input":
            words = words + self.extractor.types(types)
        if self.layers:
            return self.layers(self.transformer, words, mask)
        # Given a plain mask, transformers looks whether it hides anything.
        seen = mask if hardware.can_look_at(mask) else additive_mask(mask).to(words.dtype)
        return self.transformer(inputs_embeds=words, attention_mask=seen).last_hidden_state


TodoEncoder = IntentEncoder | DanEncoder


def todo_encoder(
    base: PreTrainedModel, facets: Mapping[str, Sequence[str]], config: Architecture
) -> TodoEncoder:
    """A DAN takes only the word embeddings of the base model."""
    if config.architecture == "dan":
        return DanEncoder(base.get_input_embeddings().get_parameter("weight"), facets, config)
    return IntentEncoder(base, facets, config)
