"""The whole model: the encoder, and each task's head. Shapes are in B to-dos, T tokens and D numbers."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from torch import Tensor, nn

from todolite.model.extractor import TodoEncoder


class Batch(NamedTuple):
    ids: Tensor  # (B, T)
    mask: Tensor
    types: Tensor
    weights: Tensor  # (B,)
    corpus: Tensor  # the rows of the corpus's to-dos, which come before those that a task adds
    labels: dict[str, Any]  # by task


class Encoded(NamedTuple):
    """To-dos as a task's head reads them."""

    ids: Tensor  # (B, T)
    mask: Tensor
    types: Tensor
    weights: Tensor  # (B,), over the size of the whole batch
    intent: Tensor  # (B, D)
    states: Tensor  # (B, T, D)

    def mean(self, losses: Tensor) -> Tensor:
        """These to-dos' part of the batch's weighted mean."""
        return (losses * self.weights).sum()


class Objective(Protocol):
    weight: float
    corpus_only: bool

    def add_head(self, model: "MultiTask") -> None: ...

    def loss(self, model: "MultiTask", todos: Encoded, labels: Any) -> Tensor: ...


class MultiTask(nn.Module):
    def __init__(self, encoder: TodoEncoder, tasks: Mapping[str, Objective]) -> None:
        super().__init__()
        self.encoder, self.decoders, self.tasks = encoder, nn.ModuleDict(), tasks
        for task in tasks.values():
            task.add_head(self)

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The weighted loss of each task that the batch has labels for."""
        inputs = batch.ids, batch.mask, batch.types
        whole = Encoded(*inputs, batch.weights / len(batch.ids), *self.encoder(*inputs))
        corpus, losses = Encoded(*(each[: len(batch.corpus)] for each in whole)), {}
        for name, labels in batch.labels.items():
            task = self.tasks[name]
            if len((todos := corpus if task.corpus_only else whole).ids):
                losses[name] = task.weight * task.loss(self, todos, labels)
        return losses
