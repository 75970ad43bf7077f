"""Batches for the list task, in which each to-do meets others of its list and of its owner's other lists."""

import math
from collections.abc import Iterator
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch

from todolite.core.normalise import DEFAULT_LIST
from todolite.encoder.tokens import TodoTokenizer
from todolite.model.lite import ListBatch
from todolite.params import TrainParams
from todolite.training.topics import Topics

BATCH_SIZE, TOGETHER = 64, 4  # to-dos in a batch, and of one list in a row
SOURCES = ("starter", "corpus")  # in the order of training
Row = tuple[str, str, str]  # an owner, a list and a description


class ListBatches:
    """The batches of one source of lists. One row group of the labels is in memory at a time."""

    def __init__(
        self, labels: Path, source: str, tokenizer: TodoTokenizer, topics: Topics | None, params: TrainParams
    ) -> None:
        self._file, self._tokenizer, self._topics = pq.ParquetFile(labels), tokenizer, topics
        self.source, self._epochs = source, params.list_epochs if source == "corpus" else 1
        groups = (self._file.read_row_group(at, ["source"]) for at in range(self._file.num_row_groups))
        sizes = (pc.sum(pc.equal(each["source"], source)).as_py() or 0 for each in groups)
        in_epoch = sum(math.ceil(size / BATCH_SIZE) for size in sizes)
        self._count = min(params.max_list_batches, self._epochs * in_epoch)

    def __len__(self) -> int:
        return self._count

    def draw(self, random: np.random.Generator) -> Iterator[ListBatch]:
        return map(self._batch, islice(self._stream(random), self._count))

    def _stream(self, random: np.random.Generator) -> Iterator[list[Row]]:
        for _ in range(self._epochs):
            for group in random.permutation(self._file.num_row_groups):
                table = self._file.read_row_group(group).filter(pc.field("source") == self.source)
                rows = zip(*table.select(["user", "list", "description"]).to_pydict().values(), strict=True)
                owners = [_mixed(list(own), random) for _, own in groupby(rows, itemgetter(0))]
                ordered = [row for at in random.permutation(len(owners)) for row in owners[at]]
                batches = [ordered[at : at + BATCH_SIZE] for at in range(0, len(ordered), BATCH_SIZE)]
                yield from (batches[at] for at in random.permutation(len(batches)))

    def _batch(self, rows: list[Row]) -> ListBatch:
        lists = {row[:2]: at for at, row in enumerate(rows)}
        both = [*rows, *((owner, name, name) for owner, name in lists)]
        texts, owners = [row[2] for row in both], {row[0]: at for at, row in enumerate(rows)}
        inputs = self._tokenizer.pad(self._tokenizer.encode(texts, [DEFAULT_LIST] * len(texts)))
        return ListBatch(
            **{name: torch.from_numpy(each) for name, each in inputs._asdict().items()},
            owners=torch.tensor([owners[row[0]] for row in both]),
            lists=torch.tensor([lists[row[:2]] for row in both]),
            is_name=torch.arange(len(both)) >= len(rows),
            topics=self._topics.of(texts) if self._topics else None,
        )


def _mixed(rows: list[Row], random: np.random.Generator) -> list[Row]:
    """One owner's rows: a few of one list, and then a few of another."""
    runs = []
    for _, own in groupby(rows, itemgetter(1)):
        members = list(own)
        parts = np.array_split(random.permutation(len(members)), math.ceil(len(members) / TOGETHER))
        runs += [[members[at] for at in part] for part in parts]
    return [row for at in random.permutation(len(runs)) for row in runs[at]]
