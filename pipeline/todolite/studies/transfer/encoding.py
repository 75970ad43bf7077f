"""The tasks of one run as word ids, and the vectors that those words start from."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor

from todolite.params import TransferParams
from todolite.studies.transfer.tasks import Pair, Task, words

PADDING, UNKNOWN = 0, 1
MIN_COUNT = 2  # rarer words teach the model what to do with unknown ones
INITIAL_SPREAD = 0.03  # of pretrained vectors too: at their own, they hardly move at this learning rate


class Rows(NamedTuple):
    first: Tensor
    second: Tensor
    labels: Tensor

    def take(self, rows: np.ndarray) -> Self:
        first, second = (ids[rows] for ids in (self.first, self.second))
        first, second = (ids[:, : max(1, int(ids.count_nonzero(1).max()))] for ids in (first, second))
        return type(self)(first, second, self.labels[rows])


class Encoded:
    """The first task is the main one, and the others help it."""

    def __init__(
        self, tasks: Sequence[Task], vectors: Mapping[str, np.ndarray], params: TransferParams
    ) -> None:
        split = cache(partial(words, limit=params.max_tokens))
        texts = Counter(text for task in tasks for pair in task.train for text in pair[:2])
        counts = Counter(word for text, uses in texts.items() for word in split(text) * min(uses, MIN_COUNT))
        known = dict.fromkeys([*(word for word, count in counts.items() if count >= MIN_COUNT), *vectors])
        self._ids = {word: at for at, word in enumerate(known, UNKNOWN + 1)}
        self._vectors = vectors

        @cache
        def ids(text: str) -> np.ndarray:
            found = [self._ids.get(word, UNKNOWN) for word in split(text)]
            return np.array(found + [PADDING] * (params.max_tokens - len(found)), np.int32)

        def rows(pairs: Sequence[Pair], labels: list[str]) -> Rows:
            first, second = (torch.from_numpy(np.stack([ids(pair[at]) for pair in pairs])) for at in (0, 1))
            return Rows(first, second, torch.tensor([labels.index(pair.label) for pair in pairs]))

        self.main, self.label_counts = tasks[0], [len(task.labels) for task in tasks]
        self.train = [rows(task.train, task.labels) for task in tasks]
        self.held_out = {part: rows(getattr(tasks[0], part), tasks[0].labels) for part in ("dev", "test")}
        seconds = dict.fromkeys(pair.second for task in tasks for pair in task.train)
        second_ids = np.concatenate(list(map(ids, seconds)))
        uses = torch.from_numpy(np.bincount(second_ids, minlength=len(known) + 2))
        uses[PADDING] = 0
        commonest = uses.argsort(descending=True, stable=True)[: params.unigram_words]
        self.reconstructed = torch.zeros(len(uses), dtype=torch.bool).index_fill(0, commonest, True)

    def first_embeddings(self, width: int) -> Tensor:
        """Random, but for the words that have a pretrained vector, whose width they then take."""
        width = len(next(iter(self._vectors.values()))) if self._vectors else width
        embeddings = INITIAL_SPREAD * torch.randn(len(self._ids) + 2, width)
        if self._vectors:
            rows = [self._ids[word] for word in self._vectors]
            vectors = np.stack(list(self._vectors.values()))
            vectors -= vectors.mean(0)
            embeddings[rows] = torch.from_numpy(vectors * INITIAL_SPREAD / (vectors.std() or 1))
        return embeddings
