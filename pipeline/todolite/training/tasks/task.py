"""What a training task declares, and what it is given."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from torch import Tensor

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.multitask import Encoded, MultiTask
from todolite.params import EncoderParams, TaskWeights, TrainParams
from todolite.training.mixture import Mixture

Collate = Callable[[np.ndarray], Any]  # from some rows of a block to their labels, as tensors


class Setup(NamedTuple):
    mixture: Mixture
    base: Path
    tokenizer: TodoTokenizer
    encoder: EncoderParams
    params: TrainParams


class Block(NamedTuple):
    """Some `rows` of one of the mixture's files, in memory."""

    file: Path
    rows: np.ndarray
    table: pa.Table
    lists: Sequence[str]  # that the to-dos are shown on, after rewording
    random: np.random.Generator

    def marks(self, column: str, values: Sequence[str], kind: type) -> np.ndarray:
        """For each row, 1 over the rank of each value that its cell lists."""
        rows = pc.list_parent_indices(self.table[column]).to_numpy()
        columns = pc.index_in(pc.list_flatten(self.table[column]), pa.array(values)).to_numpy()
        marks: np.ndarray = np.zeros((len(self.table), len(values)), kind)
        marks[rows, columns] = 1 / (1 + np.arange(len(rows)) - rows.searchsorted(rows))
        return marks


class Phase(NamedTuple):
    """Steps after the epochs, in which one task has batches of its own and the others are rehearsed."""

    name: str
    task: str
    steps: int
    learning_rate: float
    draw: Callable[[np.random.Generator], Iterator[Any]]  # the task's labels for each step


class Task(ABC):
    columns = ""  # a query over the artifacts: what it adds to the mixture, by description and list
    corpus_only = False  # whether it passes by the rows that tasks add
    facets: Mapping[str, Sequence[str]] = {}  # that it gives the encoder, with their values

    def __init__(self, name: str, artifact: Path, setup: Setup) -> None:
        self.name, self.artifact, self.setup = name, artifact, setup
        self.weight: float = getattr(setup.params.task_weights, name)

    @staticmethod
    def examples(weights: TaskWeights) -> str | None:
        """A query for the description and list of each row that it adds to the mixture."""
        return None

    def add_head(self, model: MultiTask) -> None:  # noqa: B027
        """Put its weights in the model, under the names that a checkpoint stores."""

    def collate(self, block: Block) -> Collate | None:
        """None if the epochs have no labels for it."""
        return None

    @abstractmethod
    def loss(self, model: MultiTask, todos: Encoded, labels: Any) -> Tensor:
        """Its loss on a batch, before its weight."""

    def phases(self) -> list[Phase]:
        return []

    def finish(self, model: MultiTask) -> None:  # noqa: B027
        """Adjust a model that is about to be saved."""


def scaled(loss: Tensor, labels: int) -> Tensor:
    """So that a uniform guess costs 1 (paper, equation 12)."""
    return loss / math.log(labels)
