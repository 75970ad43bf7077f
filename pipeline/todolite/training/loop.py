"""The training loop. LITE, the teacher, the fast encoder and the two-sequence models each bring a course."""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from torch.optim.lr_scheduler import LambdaLR

from todolite.errors import TodoliteError
from todolite.model.hardware import autocast
from todolite.progress import progress
from todolite.training import processes
from todolite.training.resuming import Position, load_position, save_position, weights_of
from todolite.training.schedule import take_step

log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Course(ABC):
    section: str  # of params.yaml
    model: nn.Module  # from a batch to its losses, by name
    schedule: LambdaLR
    seed: int
    epochs: int
    batch_count: int  # in an epoch
    patience: float = math.inf
    patient_until: int = 0  # the epoch from which patience is counted
    accumulate: int = 1
    clip_norm: float | None = 1.0
    checkpoint_steps: int = 100

    def start_epoch(self, epoch: int) -> None:
        self.model.train()

    @abstractmethod
    def batches(self, random: np.random.Generator) -> Iterable[Any]: ...

    def validate(self) -> dict[str, float]:
        """The epoch with the lowest sum of these is kept, or without any, the last."""
        return {}


def train(course: Course, checkpoint: Path | None = None) -> list[dict[str, float]]:
    """Leave the model at its best epoch, and return each epoch's losses. It resumes from `checkpoint`."""
    random = np.random.default_rng(course.seed)
    position = Position(random.bit_generator.state)
    if checkpoint and checkpoint.exists():
        position = load_position(checkpoint, course.model, course.schedule)
        random.bit_generator.state = position.random

    def save() -> None:
        if checkpoint:
            save_position(checkpoint, position, course.model, course.schedule)

    while True:
        total = torch.tensor(position.loss, device=next(course.model.parameters()).device)
        for number, loss in steps(course, position.epoch, random, position.batches):
            total += loss
            if number % (course.checkpoint_steps * course.accumulate) == 0:
                position.batches, position.loss = number, total.item()
                save()
        _end_epoch(course, position, total.item() / course.batch_count)
        if position.epoch == course.epochs:
            break
        if position.epoch - max(position.best_epoch, course.patient_until) >= course.patience:
            log.info("Stopping early: epoch %d was the best", position.best_epoch)
            break
        position.epoch += 1
        position.batches, position.loss, position.random = 0, 0.0, random.bit_generator.state
        save()
    course.model.load_state_dict(position.best_weights, strict=False)
    return position.history


def steps(
    course: Course, epoch: int, random: np.random.Generator, done: int = 0
) -> Iterator[tuple[int, Tensor]]:
    """Train on an epoch's batches after the first `done`, and yield the number and the loss of each."""
    course.start_epoch(epoch)
    model, device = processes.synchronised(course.model), next(course.model.parameters()).device
    batches = islice(course.batches(random), done, None)
    label = f"{course.section}, epoch {epoch}"
    for number, batch in enumerate(progress(batches, label, "batches", course.batch_count - done), done + 1):
        is_step = number % course.accumulate == 0 or number == course.batch_count
        with model.no_sync() if isinstance(model, DistributedDataParallel) and not is_step else nullcontext():
            with autocast(device):
                loss = torch.stack(list(model(batch).values())).sum()
            (loss / course.accumulate).backward()
        if is_step:
            take_step(course.schedule, course.clip_norm)
        yield number, loss.detach()


@torch.no_grad()
def _end_epoch(course: Course, position: Position, own_loss: float) -> None:
    course.model.eval()
    trained = float(np.mean(processes.gathered(own_loss)))
    losses = processes.gathered(course.validate())[0]  # so that all stop together
    validation = sum(losses.values())
    log.info(
        "%s, epoch %d: loss %.3f%s",
        course.section,
        position.epoch,
        trained,
        f", on validation {validation:.3f}" if losses else "",
    )
    if not math.isfinite(trained + validation):
        raise TodoliteError(
            f"Training diverged. Lower the learning rates under `{course.section}` in params.yaml."
        )
    if losses and all(validation < earlier["validation"] for earlier in position.history):
        position.best_epoch, position.best_weights = position.epoch, weights_of(course.model)
    position.history.append({"epoch": position.epoch, "train": trained, "validation": validation, **losses})
