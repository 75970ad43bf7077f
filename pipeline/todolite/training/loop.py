"""The training loop. LITE, the teacher, the fast encoder and the two-sequence models each bring a trainer."""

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

from todolite.core.errors import TodoliteError
from todolite.core.progress import progress
from todolite.model.hardware import autocast
from todolite.training import processes
from todolite.training.resuming import TrainingState, load_state, save_state, weights_of
from todolite.training.schedule import take_step

log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Trainer(ABC):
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


def train(trainer: Trainer, checkpoint: Path | None = None) -> list[dict[str, float]]:
    """Leave the model at its best epoch, and return each epoch's losses. It resumes from `checkpoint`."""
    random = np.random.default_rng(trainer.seed)
    position = TrainingState(random.bit_generator.state)
    if checkpoint and checkpoint.exists():
        position = load_state(checkpoint, trainer.model, trainer.schedule)
        random.bit_generator.state = position.random

    def save() -> None:
        if checkpoint:
            save_state(checkpoint, position, trainer.model, trainer.schedule)

    while True:
        total = torch.tensor(position.loss, device=next(trainer.model.parameters()).device)
        for number, loss in steps(trainer, position.epoch, random, position.batches):
            total += loss
            if number % (trainer.checkpoint_steps * trainer.accumulate) == 0:
                position.batches, position.loss = number, total.item()
                save()
        _end_epoch(trainer, position, total.item() / trainer.batch_count)
        if position.epoch == trainer.epochs:
            break
        if position.epoch - max(position.best_epoch, trainer.patient_until) >= trainer.patience:
            log.info("Stopping early: epoch %d was the best", position.best_epoch)
            break
        position.epoch += 1
        position.batches, position.loss, position.random = 0, 0.0, random.bit_generator.state
        save()
    trainer.model.load_state_dict(position.best_weights, strict=False)
    return position.history


def steps(
    trainer: Trainer, epoch: int, random: np.random.Generator, done: int = 0
) -> Iterator[tuple[int, Tensor]]:
    """Train on an epoch's batches after the first `done`, and yield the number and the loss of each."""
    trainer.start_epoch(epoch)
    model, device = processes.synchronised(trainer.model), next(trainer.model.parameters()).device
    batches = islice(trainer.batches(random), done, None)
    label = f"{trainer.section}, epoch {epoch}"
    for number, batch in enumerate(progress(batches, label, "batches", trainer.batch_count - done), done + 1):
        is_step = number % trainer.accumulate == 0 or number == trainer.batch_count
        with model.no_sync() if isinstance(model, DistributedDataParallel) and not is_step else nullcontext():
            with autocast(device):
                loss = torch.stack(list(model(batch).values())).sum()
            (loss / trainer.accumulate).backward()
        if is_step:
            take_step(trainer.schedule, trainer.clip_norm)
        yield number, loss.detach()


@torch.no_grad()
def _end_epoch(trainer: Trainer, position: TrainingState, own_loss: float) -> None:
    trainer.model.eval()
    trained = float(np.mean(processes.gathered(own_loss)))
    losses = processes.gathered(trainer.validate())[0]  # so that all stop together
    validation = sum(losses.values())
    log.info(
        "%s, epoch %d: loss %.3f%s",
        trainer.section,
        position.epoch,
        trained,
        f", on validation {validation:.3f}" if losses else "",
    )
    if not math.isfinite(trained + validation):
        raise TodoliteError(
            f"Training diverged. Lower the learning rates under `{trainer.section}` in params.yaml."
        )
    if losses and all(validation < earlier["validation"] for earlier in position.history):
        position.best_epoch, position.best_weights = position.epoch, weights_of(trainer.model)
    position.history.append({"epoch": position.epoch, "train": trained, "validation": validation, **losses})
