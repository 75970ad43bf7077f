"""The data set as tensors."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from todolite.model.lite import Batch
from todolite.model.losses import NO_TARGET
from todolite.model.tokens import TodoTokenizer
from todolite.params import TrainParams
from todolite.training.schedule import shuffled_batches

GENERATION_COLUMNS = {"completion": "completions", "need": "needs", "intent": "intents"}


class Targets:
    """One generation task's texts, as positions in the vocabulary that they use."""

    def __init__(
        self, choices: list[list[str]], tokenizer: TodoTokenizer, confidences: list[list[float]] | None = None
    ) -> None:
        texts = sorted({text for row in choices for text in row})
        encoded = tokenizer.targets(texts)
        vocabulary = np.unique(np.concatenate([*encoded, *tokenizer.targets([""])]))
        self.vocabulary = torch.from_numpy(vocabulary)
        self._tokens = {text: vocabulary.searchsorted(ids) for text, ids in zip(texts, encoded, strict=True)}
        self._choices, self._confidences = choices, confidences

    def draw(self, rows: np.ndarray, random: np.random.Generator) -> Tensor:
        """One of each row's targets at random. A row without any is all padding."""
        drawn = [self._tokens[self._pick(row, random)] if self._choices[row] else () for row in rows]
        padded = np.full((len(rows), max(2, *map(len, drawn))), NO_TARGET)
        for place, tokens in enumerate(drawn):
            padded[place, : len(tokens)] = tokens
        return torch.from_numpy(padded)

    def _pick(self, row: int, random: np.random.Generator) -> str:
        texts = self._choices[row]
        if self._confidences is None:
            return texts[random.integers(len(texts))]
        running = np.cumsum(self._confidences[row])
        return texts[running.searchsorted(random.random() * running[-1])]


class Examples:
    def __init__(
        self, dataset: pa.Table, elements: Sequence[str], tokenizer: TodoTokenizer, params: TrainParams
    ) -> None:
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
        self._weights = torch.tensor(dataset["weight"].to_numpy() * trust, dtype=torch.float32)
        splits = np.array(dataset["split"].to_pylist())
        self.rows = {split: np.flatnonzero(splits == split) for split in ("train", "validation")}
        self._dataset, self._tokenizer = dataset.combine_chunks(), tokenizer
        self._encodings = tokenizer.encode(dataset["description"].to_pylist(), dataset["list"].to_pylist())
        self._element_ids = {name: at for at, name in enumerate(elements)}

    def batches(
        self, split: str, size: int, random: np.random.Generator, device: torch.device
    ) -> Iterator[Batch]:
        rows = self.rows[split]
        for chosen in shuffled_batches([len(self._encodings[row]) for row in rows], size, random):
            yield self._batch(rows[chosen], random, device)

    def _batch(self, rows: np.ndarray, random: np.random.Generator, device: torch.device) -> Batch:
        table = self._dataset.take(rows)
        inputs = self._tokenizer.pad([self._encodings[row] for row in rows])
        ids, mask, types = (torch.from_numpy(array).to(device) for array in inputs)
        return Batch(
            ids,
            mask,
            types,
            targets={task: targets.draw(rows, random).to(device) for task, targets in self.targets.items()},
            core=self._indicators(table["core_elements"]).to(device),
            noncore=self._indicators(table["noncore_elements"]).to(device),
            weights=self._weights[rows].to(device),
        )

    def _indicators(self, column: pa.ChunkedArray) -> Tensor:
        present = np.zeros((len(column), len(self._element_ids)), bool)
        for row, names in enumerate(column.to_pylist()):
            present[row, [self._element_ids[name] for name in names]] = True
        return torch.from_numpy(present)
