"""Predict the frame elements of a to-do's completions (paper, section 3.4)."""

import numpy as np
import pyarrow.parquet as pq
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from todolite.model.multitask import Encoded, MultiTask
from todolite.training.tasks.task import Block, Collate, Task, scaled


class Elements(Task):
    corpus_only = True

    def add_head(self, model: MultiTask) -> None:
        table = pq.read_table(self.artifact)
        self._names, embeddings = table["element"].to_pylist(), np.stack(table["embedding"].to_numpy())
        self._head = model.gile = Gile(torch.from_numpy(embeddings), self.setup.params.dropout)
        model.register_buffer("element_weights", torch.tensor(table["weight"].to_pylist()))

    def collate(self, block: Block) -> Collate:
        marks = [block.marks(column, self._names, bool) for column in ("core_elements", "noncore_elements")]
        return lambda rows: [torch.from_numpy(each[rows]) for each in marks]

    def loss(self, model: MultiTask, todos: Encoded, labels: list[Tensor]) -> Tensor:
        core, noncore = labels  # (B, elements)
        losses = element_loss(self._head(todos.intent), core, noncore, model.get_buffer("element_weights"))
        return todos.mean(scaled(losses, len(self._names)))


class Gile(nn.Module):
    """Scores each label by its embedding (equations 8 to 10)."""

    labels: Tensor

    def __init__(self, labels: Tensor, dropout: float) -> None:
        super().__init__()
        width = labels.shape[1]
        self.register_buffer("labels", labels)
        self.project_input = nn.Linear(width, width, bias=False)
        self.project_label = nn.Linear(width, width, bias=False)
        self.out = nn.Linear(width, 1, bias=False)
        self.dropout = nn.Dropout(dropout)

    def forward(self, intent: Tensor) -> Tensor:
        inputs = self.project_input(self.dropout(intent)).tanh()
        labels = self.project_label(self.labels).tanh()
        # Folding W_out into one side avoids a batch x label x width tensor.
        return (inputs * self.out.weight) @ labels.T


def element_loss(logits: Tensor, core: Tensor, noncore: Tensor, weights: Tensor) -> Tensor:
    """Binary cross-entropy, weighted by each element's rarity, or by 1 where it is core (equation 11).

    A to-do with no element at all is unlabelled, and costs nothing.
    """
    present = core | noncore
    terms = binary_cross_entropy_with_logits(logits, present.float(), reduction="none")
    return (terms * weights.where(~core, 1.0)).mean(1) * present.any(1)
