"""Draw a to-do to the others on its list, and away from its owner's other lists."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import NamedTuple, cast

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch
from torch import Tensor
from torch.nn.functional import normalize

from todolite.core.normalise import DEFAULT_LIST
from todolite.model.multitask import Encoded, MultiTask
from todolite.model.pretrained import mean_state
from todolite.training.tasks.task import Phase, Task
from todolite.training.tasks.topic import Topic

BATCH_SIZE, TOGETHER = 64, 4  # to-dos in a batch, and of one list in a row
TEMPERATURE = 0.1
TOPIC_WEIGHT = 2.0  # how firmly its texts are held to the teacher's topics
Row = tuple[str, str, str]  # an owner, a list and a description


class ListBatch(NamedTuple):
    """Some owners' to-dos with no list, and then the names of their lists as texts of their own."""

    ids: Tensor  # (B, T)
    mask: Tensor
    types: Tensor
    owners: Tensor  # (B,)
    lists: Tensor
    is_name: Tensor
    topics: Tensor | None  # (B, D)


class Lists(Task):
    """It has no head, and no part in the epochs. One row group of its labels is in memory at a time."""

    _topic: Topic | None = None

    def add_head(self, model: MultiTask) -> None:
        self._topic = cast(Topic | None, model.tasks.get("topic"))

    def phases(self) -> list[Phase]:
        file, params, phases = pq.ParquetFile(self.artifact), self.setup.params, []
        sources = ("starter's lists", "starter", 1), ("your lists", "corpus", params.list_epochs)
        for name, source, epochs in sources:
            groups = (file.read_row_group(at, ["source"]) for at in range(file.num_row_groups))
            sizes = (pc.sum(pc.equal(each["source"], source)).as_py() or 0 for each in groups)
            in_epoch = sum(math.ceil(size / BATCH_SIZE) for size in sizes)
            if steps := min(params.max_list_batches, epochs * in_epoch):
                draw = partial(self._draw, file, source, steps)
                phases.append(Phase(name, self.name, steps, params.list_learning_rate, draw))
        return phases

    def loss(self, model: MultiTask, todos: Encoded, labels: ListBatch) -> Tensor:
        topics = mean_state(model.encoder(labels.ids, labels.mask, labels.types)[1], labels.mask)
        losses = list_loss(topics, labels.owners, labels.lists, labels.is_name)
        if self._topic and labels.topics is not None:
            losses = losses + TOPIC_WEIGHT * self._topic.distances(topics, labels.topics)
        return losses.mean()

    def _draw(
        self, file: pq.ParquetFile, source: str, steps: int, random: np.random.Generator
    ) -> Iterator[ListBatch]:
        return map(self._batch, islice(_stream(file, source, random), steps))

    def _batch(self, rows: list[Row]) -> ListBatch:
        lists = {row[:2]: at for at, row in enumerate(rows)}
        both = [*rows, *((owner, name, name) for owner, name in lists)]
        texts, owners = [row[2] for row in both], {row[0]: at for at, row in enumerate(rows)}
        inputs = self.setup.tokenizer.pad(self.setup.tokenizer.encode(texts, [DEFAULT_LIST] * len(texts)))
        return ListBatch(
            **{name: torch.from_numpy(each) for name, each in inputs._asdict().items()},
            owners=torch.tensor([owners[row[0]] for row in both]),
            lists=torch.tensor([lists[row[:2]] for row in both]),
            is_name=torch.arange(len(both)) >= len(rows),
            topics=self._topic.of(texts) if self._topic else None,
        )


def _stream(file: pq.ParquetFile, source: str, random: np.random.Generator) -> Iterator[list[Row]]:
    """Epoch after epoch of batches, in which a to-do meets others of its list and of its owner's others."""
    while True:
        for group in random.permutation(file.num_row_groups):
            table = file.read_row_group(group).filter(pc.field("source") == source)
            rows = zip(*table.select(["user", "list", "description"]).to_pydict().values(), strict=True)
            owners = [_mixed(list(own), random) for _, own in groupby(rows, itemgetter(0))]
            ordered = [row for at in random.permutation(len(owners)) for row in owners[at]]
            batches = [ordered[at : at + BATCH_SIZE] for at in range(0, len(ordered), BATCH_SIZE)]
            yield from (batches[at] for at in random.permutation(len(batches)))


def _mixed(rows: list[Row], random: np.random.Generator) -> list[Row]:
    """One owner's rows: a few of one list, and then a few of another."""
    runs = []
    for _, own in groupby(rows, itemgetter(1)):
        members = list(own)
        parts = np.array_split(random.permutation(len(members)), math.ceil(len(members) / TOGETHER))
        runs += [[members[at] for at in part] for part in parts]
    return [row for at in random.permutation(len(runs)) for row in runs[at]]


def list_loss(topics: Tensor, owners: Tensor, lists: Tensor, is_name: Tensor) -> Tensor:
    """Supervised contrastive loss (Khosla et al. 2020) among each owner's to-dos and list names.

    A to-do is drawn to its list's other to-dos and, in a choice of its own, to its list's name. A name is
    drawn to its to-dos. An owner's mean is subtracted first, since all of their lists share it.
    """
    same_owner, same_list = owners[:, None] == owners, lists[:, None] == lists
    topics, todos = normalize(topics.float()), (same_owner & ~is_name).float()
    centred = normalize(topics - todos @ topics / todos.sum(1, keepdim=True))
    scores = centred @ centred.T / TEMPERATURE
    others = same_owner & ~torch.eye(len(topics), dtype=torch.bool, device=topics.device)
    loss = torch.zeros_like(scores[0])
    for choices in (others & ~is_name, others & is_name):
        chances, right = scores.masked_fill(~choices, -1e4).log_softmax(1), choices & same_list
        loss = loss - (chances * right).sum(1) / right.sum(1).clamp(min=1)
    return loss
