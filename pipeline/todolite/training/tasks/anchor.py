"""Hold a to-do's topic close to what the base encoder makes of the to-do once it is spelt out."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from todolite.model.multitask import Encoded, MultiTask
from todolite.model.pretrained import FrozenEncoder, mean_state
from todolite.training.tasks.task import Block, Collate, Task


class Anchor(Task):
    def add_head(self, model: MultiTask) -> None:
        """It has no weights. Each block's anchors are written beside it."""
        base, mixture = FrozenEncoder(self.setup.base, self.setup.encoder.max_tokens), self.setup.mixture
        for file, table in zip(mixture.files, mixture.read("description", "completions"), strict=True):
            texts = [(todo["completions"] or [todo["description"]])[0] for todo in table.to_pylist()]
            np.save(file.with_suffix(".npy"), base.embed(texts, "anchoring"))

    def collate(self, block: Block) -> Collate:
        return torch.from_numpy(np.load(block.file.with_suffix(".npy"))[block.rows]).__getitem__

    def loss(self, model: MultiTask, todos: Encoded, labels: Tensor) -> Tensor:
        return todos.mean(1 - cosine_similarity(mean_state(todos.states, todos.mask), labels))
