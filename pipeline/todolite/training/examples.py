"""The data set as tensors."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor

from todolite.model.lite import Batch
from todolite.model.losses import NO_TARGET
from todolite.model.tokens import TodoTokenizer
from todolite.training.schedule import shuffled_batches

GENERATION_COLUMNS = {"completion": "completions", "need": "needs", "intent": "intents"}


class Targets:
    """One generation task's texts, as positions in the vocabulary that they use."""

    def __init__(self, choices: list[list[str]], tokenizer: TodoTokenizer) -> None:
        texts = sorted({text for row in choices for text in row})
        encoded = tokenizer.targets(texts)
        vocabulary = np.unique(np.concatenate([*encoded, *tokenizer.targets([""])]))
        self.vocabulary = torch.from_numpy(vocabulary)
        self._tokens = {text: vocabulary.searchsorted(ids) for text, ids in zip(texts, encoded, strict=True)}
        self._choices = choices

    def draw(self, rows: np.ndarray, random: np.random.Generator) -> Tensor:
        """One of each row's targets at random. A row without any is all padding."""
        choices = [self._choices[row] for row in rows]
        drawn = [self._tokens[texts[random.integers(len(texts))]] if texts else () for texts in choices]
        padded = np.full((len(rows), max(2, *map(len, drawn))), NO_TARGET)
        for place, tokens in enumerate(drawn):
            padded[place, : len(tokens)] = tokens
        return torch.from_numpy(padded)


class Examples:
    def __init__(
        self, dataset: pa.Table, elements: Sequence[str], tokenizer: TodoTokenizer, tasks: Sequence[str]
    ) -> None:
        self.targets = {
            task: Targets(dataset[column].to_pylist(), tokenizer)
            for task, column in GENERATION_COLUMNS.items()
            if task in tasks
        }
        splits = np.array(dataset["split"].to_pylist())
        self.rows = {split: np.flatnonzero(splits == split) for split in ("train", "validation")}
        self._dataset, self._tokenizer, self._tasks = dataset.combine_chunks(), tokenizer, tasks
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
        weights = torch.tensor(table["weight"].to_numpy(), device=device)
        return Batch(
            ids,
            mask,
            types,
            targets={task: targets.draw(rows, random).to(device) for task, targets in self.targets.items()},
            core=self._indicators(table["core_elements"]).to(device),
            noncore=self._indicators(table["noncore_elements"]).to(device),
            weights=dict.fromkeys(self._tasks, weights),
        )

    def _indicators(self, column: pa.ChunkedArray) -> Tensor:
        present = np.zeros((len(column), len(self._element_ids)), bool)
        for row, names in enumerate(column.to_pylist()):
            present[row, [self._element_ids[name] for name in names]] = True
        return torch.from_numpy(present)
