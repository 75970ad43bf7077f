"""The data set and the facet examples as tensors."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from todolite.labels.facets.vocabulary import facet_values
from todolite.model.lite import Batch
from todolite.model.tokens import TodoTokenizer
from todolite.params import TrainParams
from todolite.training.anchors import anchor_vectors
from todolite.training.rewording import reword
from todolite.training.schedule import shuffled_batches
from todolite.training.targets import Targets

GENERATION_COLUMNS = {"completion": "completions", "need": "needs", "intent": "intents"}


class Examples:
    def __init__(
        self,
        dataset: pa.Table,
        facets: pa.Table,
        elements: Sequence[str],
        tokenizer: TodoTokenizer,
        embed: Callable[[Sequence[str]], np.ndarray],
        params: TrainParams,
    ) -> None:
        """`embed` is the base encoder, before any training."""
        self._todos = _joined(dataset, facets, params)
        self.facets = {
            facet: values
            for facet, values in facet_values().items()
            if params.task_weights.facets and any(todo.get(facet) for todo in self._todos)
        }
        self._corpus_size = len(dataset)
        confidences = dataset["confidences"].to_pylist() if params.use_confidence else None
        self.targets = {
            task: Targets(
                dataset[column].to_pylist(), tokenizer, confidences if task == "completion" else None
            )
            for task, column in GENERATION_COLUMNS.items()
            if getattr(params.task_weights, task)
        }
        # Every label derives from the completions, so a to-do counts as much as its surest one.
        trust = [max(row) for row in confidences] if confidences else 1.0
        self._weights = torch.ones(len(self._todos))
        self._weights[: len(dataset)] = torch.tensor(dataset["weight"].to_numpy() * trust)
        splits = np.array([todo["split"] for todo in self._todos])
        self.rows = {split: np.flatnonzero(splits == split) for split in ("train", "validation")}
        self._anchors = anchor_vectors(self._todos, embed) if params.task_weights.anchor else None
        self._elements = dataset.select(["core_elements", "noncore_elements"]).combine_chunks()
        self._element_ids = {name: at for at, name in enumerate(elements)}
        self._tokenizer, self._params = tokenizer, params

    def description_words(self, vocabulary_size: int) -> Tensor:
        """Which tokens the descriptions use."""
        words = {word for todo in self._todos for word in todo["description"].split()}
        used = torch.zeros(vocabulary_size, dtype=torch.bool)
        used[[at for ids in self._tokenizer.pieces(words).values() for at in ids]] = True
        return used

    def batches(
        self, split: str, size: int, random: np.random.Generator, device: torch.device
    ) -> Iterator[Batch]:
        rows = self.rows[split]
        worded = [reword(self._todos[row], self._params, random) for row in rows]
        encodings = self._tokenizer.encode([todo[0] for todo in worded], [todo[1] for todo in worded])
        for chosen in map(np.sort, shuffled_batches(list(map(len, encodings)), size, random)):
            inputs = self._tokenizer.pad([encodings[at] for at in chosen])
            yield self._batch(rows[chosen], inputs, random, device)

    def _batch(
        self,
        rows: np.ndarray,
        inputs: Sequence[np.ndarray],
        random: np.random.Generator,
        device: torch.device,
    ) -> Batch:
        ids, mask, types = (torch.from_numpy(array).to(device) for array in inputs)
        corpus = rows[rows < self._corpus_size]
        elements = self._elements.take(corpus)
        return Batch(
            ids,
            mask,
            types,
            weights=self._weights[rows].to(device),
            facets={facet: self._shares(rows, facet).to(device) for facet in self.facets},
            anchors=None if self._anchors is None else self._anchors[rows].to(device),
            targets={task: targets.draw(corpus, random).to(device) for task, targets in self.targets.items()},
            core=self._indicators(elements["core_elements"]).to(device),
            noncore=self._indicators(elements["noncore_elements"]).to(device),
        )

    def _shares(self, rows: np.ndarray, facet: str) -> Tensor:
        """A to-do's values share 1 among them, in the ratio 1 : 1/2 : 1/3."""
        values = self.facets[facet]
        shares = np.zeros((len(rows), len(values)), np.float32)
        for place, row in enumerate(rows):
            for rank, value in enumerate(self._todos[row].get(facet, ()), 1):
                shares[place, values.index(value)] = 1 / rank
        return torch.from_numpy(shares / shares.sum(1, keepdims=True).clip(min=1))

    def _indicators(self, column: pa.ChunkedArray) -> Tensor:
        present = np.zeros((len(column), len(self._element_ids)), bool)
        for row, names in enumerate(column.to_pylist()):
            present[row, [self._element_ids[name] for name in names]] = True
        return torch.from_numpy(present)


def _joined(dataset: pa.Table, facets: pa.Table, params: TrainParams) -> list[dict[str, Any]]:
    """The data set's rows with their facets, and then the starter's examples that it lacks."""
    labelled = {(row["description"], row["list"]): row for row in facets.to_pylist()}
    todos = [
        row | labelled.pop((row["description"], row["list"]), {})
        for row in dataset.select(["description", "list", "split", "completions"]).to_pylist()
    ]
    if not params.task_weights.facets:
        return todos
    validation = {todo["description"] for todo in todos if todo["split"] == "validation"}
    return todos + [
        row | {"split": "train"}
        for row in labelled.values()
        if row["source"] == "starter" and row["description"] not in validation
    ]
