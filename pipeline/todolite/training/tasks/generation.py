"""Write a to-do's completion, prerequisite or goal from its intent vector (paper, section 3.4)."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

import numpy as np
import pyarrow as pa
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.heads import NO_TARGET, Decoder
from todolite.model.multitask import Encoded, MultiTask
from todolite.training.tasks.task import Block, Collate, Task, scaled

COLUMNS = {"completion": "completions", "need": "needs", "intent": "intents"}  # of the data set, by task
REMEMBERED = 100_000


class Generation(Task):
    corpus_only = True

    def add_head(self, model: MultiTask) -> None:
        self._targets = Targets(self.setup.mixture.distinct(COLUMNS[self.name]), self.setup.tokenizer)
        decoder = Decoder(model.encoder.width, self._targets.vocabulary, self.setup.params.dropout)
        model.decoders[self.name] = decoder

    def collate(self, block: Block) -> Collate:
        texts = block.table[COLUMNS[self.name]].chunk(0)
        is_weighted = self.name == "completion" and self.setup.params.use_confidence
        confidences = block.table["confidences"].chunk(0)
        return lambda rows: self._targets.draw(
            texts.take(rows), block.random, confidences.take(rows).to_pylist() if is_weighted else None
        )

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


class Targets:
    """One generation task's texts, as indices into the vocabulary that they use."""

    def __init__(self, texts: Iterable[Sequence[str]], tokenizer: TodoTokenizer) -> None:
        """`texts` come in chunks."""
        used = {at for chunk in chain([[""]], texts) for ids in tokenizer.targets(chunk) for at in ids}
        self.vocabulary, self._tokenizer = torch.tensor(sorted(used)), tokenizer
        self._known: dict[str, list[int]] = {}

    def draw(
        self,
        choices: pa.ListArray,
        random: np.random.Generator,
        confidences: Sequence[list[float]] | None = None,
    ) -> Tensor:
        """One of each row's texts at random. A row without any is all padding."""
        counts = choices.value_lengths().to_numpy()
        rows = np.flatnonzero(counts)
        picks = (
            _by_confidence([confidences[row] for row in rows.tolist()], random)
            if confidences
            else random.integers(counts[rows])
        )
        drawn = self._tokens(choices.values.take(choices.offsets.to_numpy()[rows] + picks).to_pylist())
        lengths = np.zeros(len(choices), int)
        lengths[rows] = list(map(len, drawn))
        padded = np.full((len(choices), lengths.max(initial=2)), NO_TARGET)
        indices = self.vocabulary.numpy().searchsorted(list(chain.from_iterable(drawn)))
        padded[np.arange(padded.shape[1]) < lengths[:, None]] = indices
        return torch.from_numpy(padded)

    def _tokens(self, texts: list[str]) -> list[list[int]]:
        """The same prerequisites and goals come again and again."""
        if len(self._known) > REMEMBERED:
            self._known.clear()
        new = list(set(texts).difference(self._known))
        self._known.update(zip(new, self._tokenizer.targets(new), strict=True))
        return [self._known[text] for text in texts]


def _by_confidence(confidences: list[list[float]], random: np.random.Generator) -> np.ndarray:
    totals = (list(accumulate(row)) for row in confidences)
    draws = random.random(len(confidences)).tolist()
    return np.array([bisect_left(row, draw * row[-1]) for row, draw in zip(totals, draws, strict=True)], int)
