"""Teach the fast encoder to give each to-do the teacher's vector."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize

from todolite.encoder.tokens import TodoTokenizer
from todolite.model.hardware import best_device
from todolite.model.student import Student
from todolite.params import DistilParams
from todolite.training.loop import Trainer, train
from todolite.training.optimizers import RmsProp

VALIDATED = 100  # one to-do in this many
FACET_WEIGHT, NEIGHBOUR_WEIGHT, TEMPERATURE = 0.1, 0.2, 0.1


def train_student(
    student: Student,
    tokenizer: TodoTokenizer,
    todos: Sequence[tuple[str, str]],
    targets: np.ndarray,
    params: DistilParams,
) -> None:
    tensors = list(
        map(torch.from_numpy, (*tokenizer.pad(tokenizer.encode(*zip(*todos, strict=True))), targets))
    )
    validation, device = np.arange(0, len(todos), VALIDATED), best_device()
    training = np.setdiff1d(np.arange(len(todos)), validation)
    centre = normalize(tensors[-1][:, : student.width]).mean(0)
    student.out.bias.data = centre * student.width**0.5 / 2  # about the length of a mean of tokens

    def losses(student: Student, rows: np.ndarray) -> dict[str, Tensor]:
        *inputs, vectors = (each[rows].to(device) for each in tensors)
        intent, _ = student(*inputs)
        meaning, *facets = map(normalize, split_vectors(vectors, student.facet_values))
        return {
            "meaning": 1 - (normalize(intent) * meaning).sum(1).mean(),
            "neighbours": NEIGHBOUR_WEIGHT * _neighbour_loss(normalize(intent), meaning),
        } | {
            f"facet {name}": FACET_WEIGHT * cross_entropy(head(intent), roots.square())
            for (name, head), roots in zip(student.facets.items(), facets, strict=True)
        }

    def batches(random: np.random.Generator) -> list[np.ndarray]:
        return np.array_split(random.permutation(training), count)

    count = math.ceil(len(training) / params.batch_size)
    trainer = Trainer(
        section="distil",
        model=student,
        batches=batches,
        batch_count=count,
        optimizer=RmsProp(student.to(device).parameters(), params.learning_rate),
        losses=losses,
        validate=lambda: {name: loss.item() for name, loss in losses(student, validation).items()},
        clip_norm=None,
        **params.model_dump(include={"seed", "epochs", "precision"}),
    )
    train(trainer)


def _neighbour_loss(own: Tensor, teachers: Tensor) -> Tensor:
    """Each vector should rank the teacher's vectors of its batch as the teacher's own does."""
    own, teachers = (normalize(each - each.mean(0)) for each in (own, teachers))
    return cross_entropy(own @ teachers.T / TEMPERATURE, (teachers @ teachers.T / TEMPERATURE).softmax(1))


def split_vectors(vectors: Tensor, facets: Mapping[str, Sequence[str]]) -> Sequence[Tensor]:
    """The meaning, and each facet."""
    sizes = list(map(len, facets.values()))
    return vectors.split([vectors.shape[1] - sum(sizes), *sizes], 1)
