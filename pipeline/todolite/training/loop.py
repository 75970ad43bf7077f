"""The training loop. LITE, the fast encoder and the two-sequence models each bring it a course."""

import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.optim.lr_scheduler import LambdaLR

from todolite.errors import TodoliteError
from todolite.model.hardware import autocast
from todolite.progress import progress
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
    patience: int
    patient_until: int = 0  # the epoch from which patience is counted
    accumulate: int = 1
    clip_norm: float | None = 1.0

    def start_epoch(self, epoch: int) -> None:
        self.model.train()

    @abstractmethod
    def batches(self, random: np.random.Generator) -> Iterable[Any]: ...

    @abstractmethod
    def validate(self) -> dict[str, float]:
        """The epoch with the lowest sum of these is kept."""


def train(course: Course) -> list[dict[str, float]]:
    """Leave the model at its best epoch, and return each epoch's losses."""
    random = np.random.default_rng(course.seed)
    history, best_loss, best_epoch, best_weights = [], math.inf, 0, {}
    for epoch in range(1, course.epochs + 1):
        trained = run_epoch(course, epoch, random)
        with torch.no_grad():
            course.model.eval()
            losses = course.validate()
        validation = sum(losses.values())
        history.append({"epoch": epoch, "train": trained, "validation": validation, **losses})
        log.info("epoch %(epoch)d: loss %(train).3f, on validation %(validation).3f", history[-1])
        if not math.isfinite(trained + validation):
            raise TodoliteError(
                f"Training diverged. Lower the learning rates under `{course.section}` in params.yaml."
            )
        if validation < best_loss:
            best_loss, best_epoch, best_weights = validation, epoch, deepcopy(course.model.state_dict())
        elif epoch - max(best_epoch, course.patient_until) >= course.patience:
            log.info("Stopping early: epoch %d was the best", best_epoch)
            break
    course.model.load_state_dict(best_weights)
    return history


def run_epoch(course: Course, epoch: int, random: np.random.Generator) -> float:
    """Return the mean loss."""
    course.start_epoch(epoch)
    device = next(course.model.parameters()).device
    total = torch.zeros((), device=device)
    batches = progress(
        course.batches(random), f"{course.section}, epoch {epoch}", "batches", course.batch_count
    )
    for number, batch in enumerate(batches, 1):
        with autocast(device):
            loss = torch.stack(list(course.model(batch).values())).sum()
        (loss / course.accumulate).backward()
        total += loss.detach()
        if number % course.accumulate == 0 or number == course.batch_count:
            take_step(course.schedule, course.clip_norm)
    return total.item() / course.batch_count
