"""Pick a to-do's prerequisite or goal from among its batch's: a contrastive loss, in place of a decoder."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from todolite.model.dan import FAR_BELOW
from todolite.model.multitask import Encoded, MultiTask
from todolite.model.pretrained import mean_state
from todolite.training.tasks.generation import Generation

TEMPERATURE = 0.1


class Matching(Generation):
    """It draws its texts as a decoder does. Each of torchrun's processes compares only its own rows."""

    def add_head(self, model: MultiTask) -> None:
        self._head = Matcher(model.encoder.word_embeddings.weight[self.tokenise()].detach())
        model.add_module(self.name, self._head)

    def loss(self, model: MultiTask, todos: Encoded, labels: Tensor) -> Tensor:
        return todos.mean(matching_loss(self._head(todos.intent, labels), labels))


class Matcher(nn.Module):
    """Reads a text as the mean of its word embeddings, and scores it against each intent vector."""

    words: Tensor

    def __init__(self, words: Tensor) -> None:
        super().__init__()
        self.register_buffer("words", words - words.mean(0))
        self.todo, self.text = (nn.Linear(words.shape[1], words.shape[1], bias=False) for _ in range(2))

    def forward(self, intent: Tensor, texts: Tensor) -> Tensor:
        """(B, B), with a row for each to-do. `texts` are padded with negative ids."""
        is_word = (texts >= 0) | (torch.arange(texts.shape[1], device=texts.device) == 0)  # never none
        vectors = self.text(mean_state(self.words[texts.clamp(min=0)], is_word))
        return normalize(self.todo(intent)) @ normalize(vectors).T / TEMPERATURE


def matching_loss(scores: Tensor, texts: Tensor) -> Tensor:
    """Any row with the same text is a right pick. A to-do with no text costs nothing, and is no choice."""
    has_text, is_right = texts[:, 0] >= 0, (texts[:, None] == texts).all(2)
    chances = scores.float().masked_fill(~has_text, FAR_BELOW).log_softmax(1)
    return -chances.masked_fill(~is_right, FAR_BELOW).logsumexp(1) * has_text
