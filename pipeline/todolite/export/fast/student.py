"""Teach a DAN to give each to-do the teacher's vector."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.dan import DanEncoder
from todolite.model.hardware import best_device
from todolite.params import TrainParams
from todolite.training.loop import Trainer
from todolite.training.optimizers import adamw
from todolite.training.schedule import shuffled_batches, warm_up_and_decay

VALIDATED = 20  # one lesson in this many
FACET_WEIGHT = 0.1


class Student(nn.Module):
    def __init__(self, encoder: DanEncoder) -> None:
        super().__init__()
        self.encoder = encoder

    def forward(self, batch: Sequence[Tensor]) -> dict[str, Tensor]:
        *inputs, vectors = batch
        intent, _ = self.encoder(*inputs)
        meaning, *facets = split_vectors(vectors, self.encoder.facet_values)
        losses = {"meaning": 1 - (normalize(intent) * meaning).sum(1).mean()}
        for (name, head), roots in zip(self.encoder.facets.items(), facets, strict=True):
            losses[name] = FACET_WEIGHT * cross_entropy(head(intent), roots.square())
        return losses


class StudentTrainer(Trainer):
    def __init__(
        self,
        encoder: DanEncoder,
        tokenizer: TodoTokenizer,
        lessons: Sequence[tuple[str, str]],
        vectors: np.ndarray,
        params: TrainParams,
    ) -> None:
        # Every word follows a space, as it does when the fast encoder tokenises word by word.
        spaced = ([f" {text}" for text in column] for column in zip(*lessons, strict=True))
        self._tensors = [
            *map(torch.from_numpy, tokenizer.pad(tokenizer.encode(*spaced))),
            torch.from_numpy(vectors),
        ]
        self._lengths, self._size = self._tensors[1].sum(1).numpy(), params.batch_size
        self._validation = np.arange(0, len(lessons), VALIDATED)
        self._train = np.setdiff1d(np.arange(len(lessons)), self._validation)
        self._device, count = best_device(), math.ceil(len(self._train) / params.batch_size)
        optimizer = adamw(encoder.to(self._device), encoder.pretrained, params)
        super().__init__(
            section="distil",
            model=Student(encoder),
            schedule=warm_up_and_decay(optimizer, params.epochs * count, params.warmup),
            batch_count=count,
            **params.model_dump(include={"seed", "epochs", "patience"}),
        )

    def batches(self, random: np.random.Generator) -> Iterator[list[Tensor]]:
        for chosen in shuffled_batches(self._lengths[self._train], self._size, random):
            yield self._batch(self._train[chosen])

    def validate(self) -> dict[str, float]:
        return {name: loss.item() for name, loss in self.model(self._batch(self._validation)).items()}

    def _batch(self, rows: np.ndarray) -> list[Tensor]:
        *inputs, vectors = (each[rows].to(self._device) for each in self._tensors)
        return [*(each[:, : self._lengths[rows].max()] for each in inputs), vectors]


def part_sizes(dimension: int, facets: Mapping[str, Sequence[str]]) -> list[int]:
    sizes = list(map(len, facets.values()))
    return [dimension - sum(sizes), *sizes]


def split_vectors(vectors: Tensor, facets: Mapping[str, Sequence[str]]) -> list[Tensor]:
    """The meaning and each facet, at unit length."""
    return list(map(normalize, vectors.split(part_sizes(vectors.shape[1], facets), 1)))
