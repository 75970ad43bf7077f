"""The training examples as batches of tensors. One block of them is in memory at a time."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch
from torch import Tensor

from todolite.labels.facets.vocabulary import facet_values
from todolite.model.lite import Batch
from todolite.model.tokens import TodoTokenizer
from todolite.params import TrainParams
from todolite.progress import progress
from todolite.training.anchors import anchor_vectors
from todolite.training.rewording import reword
from todolite.training.schedule import shuffled_batches
from todolite.training.targets import Targets

GENERATION_COLUMNS = {"completion": "completions", "need": "needs", "intent": "intents"}

Todo = dict[str, Any]


class Examples:
    def __init__(
        self,
        blocks: Sequence[Path],
        elements: Sequence[str],
        tokenizer: TodoTokenizer,
        embed: Callable[[Sequence[str]], np.ndarray],
        params: TrainParams,
    ) -> None:
        """`embed` is the base encoder, before any training."""
        self._blocks, self._tokenizer, self._params = blocks, tokenizer, params
        self._element_ids = {name: at for at, name in enumerate(elements)}
        self.facets = {
            facet: values
            for facet, values in facet_values().items()
            if params.task_weights.facets and any(self._distinct(facet))
        }
        self.targets = {
            task: Targets(self._distinct(column), tokenizer)
            for task, column in GENERATION_COLUMNS.items()
            if getattr(params.task_weights, task)
        }
        splits = [pq.read_table(file, columns=["split"])["split"] for file in blocks]
        self.sizes = {
            name: [pc.sum(pc.equal(each, name)).as_py() for each in splits]
            for name in ("train", "validation")
        }
        for file in progress(blocks, "anchoring", "blocks") if params.task_weights.anchor else ():
            todos = pq.read_table(file, columns=["description", "completions"]).to_pylist()
            np.save(file.with_suffix(".npy"), anchor_vectors(todos, embed).numpy())

    def description_words(self, vocabulary_size: int) -> Tensor:
        """Which tokens the descriptions use."""
        used = torch.zeros(vocabulary_size, dtype=torch.bool)
        for file in self._blocks:
            words = " ".join(pq.read_table(file, columns=["description"])["description"].to_pylist()).split()
            used[[at for ids in self._tokenizer.pieces(set(words)).values() for at in ids]] = True
        return used

    def batch_count(self, split: str, size: int) -> int:
        return sum(math.ceil(rows / size) for rows in self.sizes[split])

    def batches(self, split: str, size: int, random: np.random.Generator) -> Iterator[Batch]:
        for block in random.permutation(np.flatnonzero(self.sizes[split])):
            table = pq.read_table(file := self._blocks[block])
            rows = np.flatnonzero(pc.equal(table["split"], split))
            todos = table.take(rows).to_pylist()
            anchors = np.load(file.with_suffix(".npy"))[rows] if self._params.task_weights.anchor else None
            encodings = self._tokenizer.encode(
                *zip(*(reword(todo, self._params, random) for todo in todos), strict=True)
            )
            for chosen in map(np.sort, shuffled_batches(list(map(len, encodings)), size, random)):
                inputs = self._tokenizer.pad([encodings[at] for at in chosen])
                own_anchors = None if anchors is None else torch.from_numpy(anchors[chosen])
                yield self._batch([todos[at] for at in chosen], inputs, own_anchors, random)

    def _distinct(self, column: str) -> Iterator[list[str]]:
        """Each block's values of a column of lists."""
        for file in self._blocks:
            yield pc.list_flatten(pq.read_table(file, columns=[column])[column]).unique().to_pylist()

    def _batch(
        self,
        todos: list[Todo],
        inputs: Iterable[np.ndarray],
        anchors: Tensor | None,
        random: np.random.Generator,
    ) -> Batch:
        ids, mask, types = map(torch.from_numpy, inputs)
        corpus = [todo for todo in todos if todo["in_corpus"]]
        confidences = [todo["confidences"] for todo in corpus] if self._params.use_confidence else None
        # Every label derives from the completions, so a to-do counts as much as its surest one.
        weights = np.ones(len(todos), np.float32)
        weights[: len(corpus)] = np.multiply(
            [todo["weight"] for todo in corpus], list(map(max, confidences)) if confidences else 1
        )
        targets = {
            task: each.draw(
                [todo[GENERATION_COLUMNS[task]] for todo in corpus],
                random,
                confidences if task == "completion" else None,
            )
            for task, each in self.targets.items()
        }
        return Batch(
            ids,
            mask,
            types,
            weights=torch.from_numpy(weights),
            facets={facet: self._shares(todos, facet) for facet in self.facets},
            anchors=anchors,
            targets=targets,
            core=self._indicators(corpus, "core_elements"),
            noncore=self._indicators(corpus, "noncore_elements"),
        )

    def _shares(self, todos: list[Todo], facet: str) -> Tensor:
        """A to-do's values share 1 among them, in the ratio 1 : 1/2 : 1/3."""
        values = self.facets[facet]
        shares = np.zeros((len(todos), len(values)), np.float32)
        for row, todo in enumerate(todos):
            for rank, value in enumerate(todo[facet] or (), 1):
                shares[row, values.index(value)] = 1 / rank
        return torch.from_numpy(shares / shares.sum(1, keepdims=True).clip(min=1))

    def _indicators(self, todos: list[Todo], column: str) -> Tensor:
        present = np.zeros((len(todos), len(self._element_ids)), bool)
        rows = np.arange(len(todos)).repeat([len(todo[column]) for todo in todos] or 0)
        present[rows, [self._element_ids[name] for todo in todos for name in todo[column]]] = True
        return torch.from_numpy(present)
