"""The heads that outlive training: the text decoder (paper, section 3.4), and the facets' layers."""

import math
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from todolite.core.facets.vocabulary import facet_values
from todolite.model import hardware

LAYERS, NO_TARGET = 2, -100


class Decoder(nn.Module):
    """A GRU that starts from the intent vector and attends to the to-do's tokens (Luong et al.).

    It reads and writes through the encoder's word embeddings, but only those that its targets use.
    """

    vocabulary: Tensor

    def __init__(self, width: int, vocabulary: Tensor, dropout: float) -> None:
        super().__init__()
        self.register_buffer("vocabulary", vocabulary)
        self.start = nn.Linear(width, LAYERS * width)
        self.norm = nn.LayerNorm(width)
        self.gru = nn.GRU(width, width, LAYERS, batch_first=True, dropout=dropout)
        self.query = nn.Linear(width, width, bias=False)
        self.merge = nn.Linear(2 * width, width)
        self.bias = nn.Parameter(torch.zeros(len(vocabulary)))
        self.dropout = nn.Dropout(dropout)

    def forward(
        self, intent: Tensor, states: Tensor, mask: Tensor, targets: Tensor, embeddings: Tensor
    ) -> Tensor:
        """Logits for each token of `targets` after the first: on a CPU, only a row for each real one."""
        words, real = embeddings[self.vocabulary], targets[:, 1:] != NO_TARGET
        hidden = self.first_state(intent)
        inputs = self.dropout(self.norm(words[targets[:, :-1].clamp(min=0)]))
        if not hardware.can_look_at(real):
            # Autocast gives cuDNN's GRU fp16, in which these small gradients would vanish.
            with torch.autocast("cuda", enabled=False):
                outputs, _ = self.gru(inputs.float(), hidden.float())
            return self.logits(self.with_context(outputs, states, mask), words)
        packed = pack_padded_sequence(inputs, real.sum(1).clamp(min=1), True, enforce_sorted=False)
        outputs, _ = pad_packed_sequence(
            self.gru(packed, hidden.to(inputs.dtype))[0], True, total_length=real.shape[1]
        )
        return self.logits(self.with_context(outputs, states, mask)[real], words)

    def first_state(self, intent: Tensor) -> Tensor:
        return self.start(intent).tanh().unflatten(-1, (LAYERS, -1)).transpose(0, 1).contiguous()

    def with_context(self, outputs: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        scores = self.query(outputs) @ states.transpose(1, 2) / math.sqrt(self.query.in_features)
        context = scores.masked_fill(mask.unsqueeze(1) == 0, -math.inf).softmax(-1) @ states
        return torch.cat([outputs, context], -1)

    def logits(self, with_context: Tensor, words: Tensor) -> Tensor:
        return linear(self.merge(with_context).tanh(), words, self.bias)


class NextToken(nn.Module):
    """A decoder as it is exported: for one to-do, the log-probability of each text's next token."""

    words: Tensor

    def __init__(self, decoder: Decoder, embeddings: Tensor) -> None:
        super().__init__()
        self.decoder = decoder
        self.register_buffer("words", embeddings[decoder.vocabulary].detach())

    def forward(self, intent: Tensor, states: Tensor, written: Tensor) -> Tensor:
        decoder, hidden = self.decoder, self.decoder.first_state(intent.expand(written.shape[0], -1))
        outputs = decoder.gru(decoder.norm(self.words[written]), hidden)[0][:, -1:]
        with_context = decoder.with_context(outputs, states, torch.ones_like(states[:, :, 0]))
        return decoder.logits(with_context[:, 0], self.words).log_softmax(1)


def facet_heads(width: int, facets: Mapping[str, Sequence[str]]) -> nn.ModuleDict:
    return nn.ModuleDict(
        {head_name(facet): nn.Linear(width, len(values)) for facet, values in facets.items()}
    )


def head_name(facet: str) -> str:
    # A user's may be called "type" or "items", as a module's own attributes are.
    return facet if facet in facet_values() else f"own_{facet}"
