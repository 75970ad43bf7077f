"""The intent extractor (paper, equations 1 to 6), and the encoder that it completes."""

import math

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from todolite.model.tokens import TOKEN_TYPES


class IntentExtractor(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.types = nn.Embedding(len(TOKEN_TYPES), width)
        self.keys = nn.Linear(width, width, bias=False)  # W_u of every head
        self.values = nn.Linear(width, width, bias=False)  # W_v
        self.queries = nn.Parameter(torch.zeros(heads, width // heads))
        self.dropout = nn.Dropout(dropout)
        # Start as mean pooling, which keeps what the pretrained encoder knows.
        nn.init.zeros_(self.types.weight)
        nn.init.eye_(self.values.weight)

    def forward(self, states: Tensor, mask: Tensor, types: Tensor) -> Tensor:
        heads, head_width = self.queries.shape
        typed = self.dropout(states.tanh() + self.types(types).tanh())  # (6)
        keys = self.keys(typed).unflatten(-1, (heads, head_width))  # (1)
        values = self.values(typed).unflatten(-1, (heads, head_width))  # (2)
        scores = (keys * self.queries).sum(-1) / math.sqrt(head_width)
        attention = scores.masked_fill(mask.unsqueeze(-1) == 0, -math.inf).softmax(1)  # (3)
        return (attention.unsqueeze(-1) * values).sum(1).flatten(1)  # (4), (5)


class IntentEncoder(nn.Module):
    def __init__(self, transformer: PreTrainedModel, heads: int, dropout: float) -> None:
        super().__init__()
        self.transformer = transformer
        self.extractor = IntentExtractor(transformer.config.hidden_size, heads, dropout)

    def forward(self, ids: Tensor, mask: Tensor, types: Tensor) -> tuple[Tensor, Tensor]:
        """The intent vectors z and the token states H."""
        states = self.transformer(input_ids=ids, attention_mask=mask).last_hidden_state
        return self.extractor(states, mask, types), states
