"""Write a to-do's completion, prerequisite or goal from its intent vector (paper, section 3.4)."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from todolite.model.heads import NO_TARGET, Decoder
from todolite.model.multitask import Encoded, MultiTask
from todolite.training.tasks.task import Block, Collate, Task, scaled

COLUMNS = {"completion": "completions", "need": "needs", "intent": "intents"}  # of the data set, by task
COLUMNS |= {"need_match": "needs", "intent_match": "intents"}


class Generation(Task):
    corpus_only = True

    def add_head(self, model: MultiTask) -> None:
        model.decoders[self.name] = Decoder(model.encoder.width, self.tokenise(), self.setup.params.dropout)

    def tokenise(self) -> Tensor:
        """Write each block's texts beside it as token ids, and return the vocabulary that they use."""
        mixture, tokenizer = self.setup.mixture, self.setup.tokenizer
        used = set(tokenizer.targets([""])[0])
        for file, table in zip(mixture.files, mixture.read(COLUMNS[self.name]), strict=True):
            cells = table[0].combine_chunks()
            texts = cells.flatten().dictionary_encode()
            ids = pa.array(tokenizer.targets(texts.dictionary.to_pylist()), pa.list_(pa.int32()))
            used.update(ids.flatten().unique().to_pylist())
            choices = pa.ListArray.from_arrays(cells.offsets, ids.take(texts.indices))
            pq.write_table(pa.table({"choices": choices}), file.with_suffix(f".{self.name}"))
        vocabulary = torch.tensor(sorted(used))
        self._places = vocabulary.numpy().searchsorted(np.arange(max(used) + 1))
        return vocabulary

    def collate(self, block: Block) -> Collate:
        choices = pq.read_table(block.file.with_suffix(f".{self.name}"))[0].take(block.rows).combine_chunks()
        is_weighted = self.name == "completion" and self.setup.params.use_confidence
        confidences = block.table["confidences"].to_pylist() if is_weighted else None

        def targets(rows: np.ndarray) -> Tensor:
            ids = draw(choices.take(rows), block.random, confidences and [confidences[at] for at in rows])
            return torch.from_numpy(np.where(ids < 0, NO_TARGET, self._places[ids]))

        return targets

    def loss(self, model: MultiTask, todos: Encoded, labels: Tensor) -> Tensor:
        """`labels` run from the start token on, and are padded with `NO_TARGET`."""
        embeddings = model.encoder.word_embeddings.weight
        logits = model.decoders[self.name](todos.intent, todos.states, todos.mask, labels, embeddings)
        losses = generation_loss(logits, labels[:, 1:], self.setup.params.label_smoothing)
        return todos.mean(scaled(losses, logits.shape[-1]))


def generation_loss(logits: Tensor, targets: Tensor, smoothing: float) -> Tensor:
    """Cross-entropy, summed over each target's tokens (equation 7). `logits` may leave out the padding."""
    if logits.ndim == 3:
        tokens = cross_entropy(
            logits.flatten(0, 1), targets.flatten(), reduction="none", label_smoothing=smoothing
        )
        return tokens.view(targets.shape).sum(1)
    real = targets != NO_TARGET
    tokens = cross_entropy(logits, targets[real], reduction="none", label_smoothing=smoothing)
    return tokens.new_zeros(targets.shape).masked_scatter(real, tokens).sum(1)


def draw(
    choices: pa.ListArray, random: np.random.Generator, confidences: Sequence[list[float]] | None = None
) -> np.ndarray:
    """The token ids of one of each row's texts, padded with -1. A row without any is all padding."""
    counts = choices.value_lengths().to_numpy()
    rows = np.flatnonzero(counts)
    picks = (
        _by_confidence([confidences[row] for row in rows.tolist()], random)
        if confidences
        else random.integers(counts[rows])
    )
    drawn, lengths = choices.values.take(choices.offsets.to_numpy()[rows] + picks), np.zeros_like(counts)
    lengths[rows] = drawn.value_lengths()
    padded = np.full((len(choices), lengths.max(initial=2)), -1)
    padded[np.arange(padded.shape[1]) < lengths[:, None]] = drawn.flatten()
    return padded


def _by_confidence(confidences: list[list[float]], random: np.random.Generator) -> np.ndarray:
    totals = (list(accumulate(row)) for row in confidences)
    draws = random.random(len(confidences)).tolist()
    return np.array([bisect_left(row, draw * row[-1]) for row, draw in zip(totals, draws, strict=True)], int)
