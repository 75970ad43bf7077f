"""Give a text the topic that the teacher gives it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import torch
from torch import Tensor, nn
from torch.nn.functional import cosine_similarity, normalize, pad
from transformers import AutoConfig

from todolite.core.catch_alls import names_a_subject
from todolite.core.normalise import DEFAULT_LIST
from todolite.model.hardware import autocast
from todolite.model.multitask import Encoded, MultiTask
from todolite.model.pretrained import mean_state
from todolite.params import TaskWeights
from todolite.training.tasks.task import Block, Collate, Setup, Task

LIST_SHARE = 0.4  # of a list's name in its to-do's topic
FITTED_TEXTS, RIDGE = 4096, 0.1


class Topic(Task):
    def __init__(self, name: str, artifact: Path, setup: Setup) -> None:
        super().__init__(name, artifact, setup)
        table, width = pq.read_table(artifact), AutoConfig.from_pretrained(setup.base).hidden_size
        self._rows = {text: row for row, text in enumerate(table["text"].to_pylist())}
        vectors = torch.tensor(table["topic"].combine_chunks().flatten().to_numpy()).view(len(table), -1)
        # Components are cut, or zeros added, to reach the encoder's width. The last row is for no topic.
        self._vectors = normalize(pad(vectors, (0, width - vectors.shape[1], 0, 1)))

    @staticmethod
    def examples(weights: TaskWeights) -> str:
        """Every text that has a topic, but for the starter's lists where the list task teaches theirs."""
        on_lists = "UNION SELECT description FROM lists WHERE source = 'starter'" if weights.lists else ""
        return f"""
            SELECT text AS description, '{DEFAULT_LIST}' AS list FROM topics
            WHERE text NOT IN (SELECT description FROM examples {on_lists})
        """

    def of(self, descriptions: Sequence[str], lists: Sequence[str] | None = None) -> Tensor:
        """All 0 for a description that the teacher has not read."""
        own = self._vectors[[self._rows.get(text, -1) for text in descriptions]]
        if lists is None:
            return own
        names = self._vectors[[self._rows.get(name, -1) if names_a_subject(name) else -1 for name in lists]]
        return own + LIST_SHARE * names * own.any(1, keepdim=True)

    @torch.no_grad()
    def add_head(self, model: MultiTask) -> None:
        """A map to the teacher's topics, which starts as the least-squares fit from the untrained encoder's.

        Only the loss sees it, since the teacher's components keep less of unfamiliar subjects.
        """
        encoder, tokenizer = model.encoder, self.setup.tokenizer
        self._head = model.to_teacher = nn.Linear(encoder.width, encoder.width)
        texts = np.random.default_rng(0).permutation(np.array([*self._rows], object))[:FITTED_TEXTS].tolist()
        states, device = torch.ones(len(texts), encoder.width + 1), encoder.word_embeddings.weight.device
        for rows, inputs in tokenizer.batches([(text, DEFAULT_LIST) for text in texts], 1024):
            ids, mask, types = (torch.from_numpy(each).to(device) for each in inputs)
            with autocast(device, self.setup.params.precision):
                states[rows, :-1] = mean_state(encoder.eval()(ids, mask, types)[1], mask).float().cpu()
        squares = states.T @ states
        penalty = RIDGE * squares.diagonal().mean() * torch.eye(len(squares))
        fitted = torch.linalg.solve(squares + penalty, states.T @ self.of(texts))
        fitted *= states[:, :-1].norm() / (states @ fitted).norm()  # a scale that the learning rate suits
        self._head.load_state_dict({"weight": fitted[:-1].T, "bias": fitted[-1]})

    def collate(self, block: Block) -> Collate:
        # A verb that moved into the list's name is still part of the topic.
        return self.of(block.table["description"].to_pylist(), block.lists).__getitem__

    def loss(self, model: MultiTask, todos: Encoded, labels: Tensor) -> Tensor:
        return todos.mean(self.distances(mean_state(todos.states, todos.mask), labels))

    def distances(self, topics: Tensor, taught: Tensor) -> Tensor:
        """Each text's from the teacher's. Those that the teacher has read make up for the others."""
        is_read, distances = taught.any(1), 1 - cosine_similarity(self._head(topics), taught)
        return distances * is_read * len(taught) / is_read.sum().clamp(min=1)
