"""The training examples as batches of tensors. One block of them is in memory at a time."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch
from torch import Tensor

from todolite.core.errors import TodoliteError
from todolite.core.facets.vocabulary import facet_values
from todolite.core.progress import progress
from todolite.encoder.tokens import Inputs, TodoTokenizer
from todolite.model.lite import Batch
from todolite.params import TrainParams
from todolite.training.anchors import anchor_vectors
from todolite.training.block import Block
from todolite.training.rewording import reword
from todolite.training.schedule import shuffled_batches
from todolite.training.targets import Targets
from todolite.training.topics import Topics

GENERATION_COLUMNS = {"completion": "completions", "need": "needs", "intent": "intents"}


class Examples:
    def __init__(
        self,
        blocks: Sequence[Path],
        elements: Sequence[str],
        tokenizer: TodoTokenizer,
        embed: Callable[[Sequence[str]], np.ndarray],
        params: TrainParams,
        topics: Topics | None = None,
        own_facets: Sequence[str] = (),
    ) -> None:
        """`embed` is the base encoder, before any training."""
        self._blocks, self._tokenizer, self._params = blocks, tokenizer, params
        self._elements, self._topics = elements, topics
        own = {facet: sorted(set().union(*self._distinct(facet))) for facet in own_facets}
        for facet, values in own.items() if params.task_weights.facets else ():
            if len(values) < 2:
                raise TodoliteError(
                    f"The facet {facet} has fewer than two values left to train on, after the hold-outs and "
                    "the corrections. Label more rows in `facets.tables`, or lower `evaluate.hold_out`."
                )
        self.facets = {
            facet: values
            for facet, values in (facet_values() | own).items()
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

    def labelled(self, facet: str) -> Iterator[dict[str, Any]]:
        """The description, the list and the values of each example, of either split, that has this facet."""
        for file in self._blocks:
            table = pq.read_table(file, columns=["description", "list", facet])
            yield from table.filter(pc.greater(pc.list_value_length(table[facet]), 0)).to_pylist()

    def batch_count(self, split: str, size: int) -> int:
        return sum(math.ceil(rows / size) for rows in self.sizes[split])

    def batches(self, split: str, size: int, random: np.random.Generator) -> Iterator[Batch]:
        for number in random.permutation(np.flatnonzero(self.sizes[split])):
            table = pq.read_table(file := self._blocks[number])
            rows = np.flatnonzero(pc.equal(table["split"], split))
            block = Block(table.take(rows), self.facets, self._elements, self._params.use_confidence)
            anchors = np.load(file.with_suffix(".npy"))[rows] if self._params.task_weights.anchor else None
            texts, lists = zip(*(reword(todo, self._params, random) for todo in block.todos), strict=True)
            encodings = self._tokenizer.encode(texts, lists)
            # A verb that moved into the list's name is still part of the topic.
            written = [todo["description"] for todo in block.todos]
            topics = self._topics.of(written, lists) if self._topics else None
            for chosen in map(np.sort, shuffled_batches(list(map(len, encodings)), size, random)):
                inputs = self._tokenizer.pad([encodings[at] for at in chosen])
                yield self._batch(block, chosen, inputs, anchors, topics, random)

    def _distinct(self, column: str) -> Iterator[list[str]]:
        """Each block's values of a column of lists."""
        for file in self._blocks:
            yield pc.list_flatten(pq.read_table(file, columns=[column])[column]).unique().to_pylist()

    def _batch(
        self,
        block: Block,
        rows: np.ndarray,
        inputs: Inputs,
        anchors: np.ndarray | None,
        topics: Tensor | None,
        random: np.random.Generator,
    ) -> Batch:
        ids, mask, types = map(torch.from_numpy, inputs)
        corpus = rows[block.in_corpus[rows]]
        confidences = block.confidences and [block.confidences[row] for row in corpus]
        targets = {
            task: each.draw(
                block.lists(GENERATION_COLUMNS[task], corpus),
                random,
                confidences if task == "completion" else None,
            )
            for task, each in self.targets.items()
        }
        return Batch(
            ids,
            mask,
            types,
            weights=torch.from_numpy(block.weights[rows]),
            facets={facet: torch.from_numpy(shares[rows]) for facet, shares in block.shares.items()},
            anchors=None if anchors is None else torch.from_numpy(anchors[rows]),
            topics=None if topics is None else topics[rows],
            targets=targets,
            core=torch.from_numpy(block.core[corpus]),
            noncore=torch.from_numpy(block.noncore[corpus]),
        )
