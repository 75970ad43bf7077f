"""The training examples as batches of tensors. One block of them is in memory at a time."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch

from todolite.model.multitask import Batch
from todolite.training.rewording import reword
from todolite.training.schedule import shuffled_batches
from todolite.training.tasks.task import Block, Setup, Task


class Examples:
    def __init__(self, setup: Setup, tasks: Sequence[Task] = ()) -> None:
        self.setup, self.tasks, self.sizes = setup, tasks, setup.mixture.sizes

    def batch_count(self, split: str, size: int) -> int:
        return sum(math.ceil(rows / size) for rows in self.sizes[split])

    def batches(self, split: str, size: int, random: np.random.Generator) -> Iterator[Batch]:
        tokenizer, params = self.setup.tokenizer, self.setup.params
        for number in random.permutation(np.flatnonzero(self.sizes[split])):
            table = pq.read_table(file := self.setup.mixture.files[number])
            in_split = np.flatnonzero(pc.equal(table["split"], split))
            table = table.take(in_split).combine_chunks()
            todos = table.select(["description", "list", "action", "topic"]).to_pylist()
            texts, lists = zip(*(reword(todo, params, random) for todo in todos), strict=True)
            encodings, block = tokenizer.encode(texts, lists), Block(file, in_split, table, lists, random)
            collates = [(task, collate) for task in self.tasks if (collate := task.collate(block))]
            weights, in_corpus = _weights(table, params.use_confidence), table["in_corpus"].to_numpy()
            for rows in map(np.sort, shuffled_batches(list(map(len, encodings)), size, random)):
                ids, mask, types = map(torch.from_numpy, tokenizer.pad([encodings[at] for at in rows]))
                corpus = rows[in_corpus[rows]]
                labels = {task.name: each(corpus if task.corpus_only else rows) for task, each in collates}
                yield Batch(ids, mask, types, weights[rows], torch.from_numpy(corpus), labels)


def _weights(table: pa.Table, use_confidence: bool) -> torch.Tensor:
    """Every label derives from the completions, so a to-do counts as much as its surest one."""
    trust = [max(row or [1]) for row in table["confidences"].to_pylist()] if use_confidence else 1
    return torch.from_numpy(table["weight"].fill_null(1).to_numpy().astype(float) * trust).float()
