"""The one training loop. Each model describes its training in a `Trainer`."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LRScheduler

from todolite.core.errors import TodoliteError
from todolite.core.grouping import grouped
from todolite.core.messages import logger
from todolite.core.progress import progress
from todolite.model.hardware import autocast
from todolite.params import Precision
from todolite.training import processes
from todolite.training.resuming import TrainingState, load_state, save_state, weights_of
from todolite.training.schedule import take_step, warm_up_and_decay

CURVE_POINTS, MIN_STRIDE = 60, 4  # reading a loss makes a GPU wait

log = logger(__name__)


@dataclass(kw_only=True)
class Trainer:
    section: str  # of params.yaml
    model: nn.Module
    batches: Callable[[np.random.Generator], Iterable[Any]]  # of one epoch
    batch_count: int
    epochs: int
    optimizer: Optimizer
    make_schedule: Callable[[Optimizer, int], LRScheduler] = warm_up_and_decay  # for so many steps
    seed: int = 0  # of the generator that `batches` is given
    precision: Precision = "fp32"
    losses: Callable[[Any, Any], dict[str, Tensor]] = lambda model, batch: model(batch)
    # The epoch with the lowest sum of these losses is kept, or without any, the last.
    validate: Callable[[], dict[str, float]] = dict
    start_epoch: Callable[[Any, int], object] = lambda model, epoch: model.train()
    patience: float = math.inf
    patience_from: int = 0  # the epoch from which it is counted
    accumulate: int = 1
    clip_norm: float | None = 1.0
    checkpoint_steps: int = 100

    def __post_init__(self) -> None:
        steps = self.epochs * math.ceil(self.batch_count / self.accumulate)
        self.schedule = self.make_schedule(self.optimizer, steps)
        self.curve: list[dict[str, Any]] = []  # each task's mean loss since its last point, or on validation


def train(trainer: Trainer, checkpoint: Path | None = None) -> list[dict[str, float]]:
    """Leave the model at its best epoch, and return each epoch's losses. It resumes from `checkpoint`."""
    random = np.random.default_rng(trainer.seed)
    state = TrainingState(random.bit_generator.state)
    if checkpoint and checkpoint.exists():
        state = load_state(checkpoint, trainer.model, trainer.schedule)
        random.bit_generator.state = state.random

    def save() -> None:
        if checkpoint:
            save_state(checkpoint, state, trainer.model, trainer.schedule)

    trainer.curve, stride = state.curve, math.ceil(trainer.epochs * trainer.batch_count / CURVE_POINTS)
    while True:
        recent: list[dict[str, Tensor]] = []
        for number, losses in steps(trainer, state.epoch, random, state.batches):
            recent.append(losses)
            is_saved = number % (trainer.checkpoint_steps * trainer.accumulate) == 0
            if is_saved or number % max(stride, MIN_STRIDE) == 0:
                _record(trainer, state, recent)
            if is_saved:
                save()
        _record(trainer, state, recent)
        _end_epoch(trainer, state, state.loss / trainer.batch_count)
        if state.epoch == trainer.epochs:
            break
        if state.epoch - max(state.best_epoch, trainer.patience_from) >= trainer.patience:
            log.info("Stopping early: epoch %d was the best", state.best_epoch)
            break
        state.epoch += 1
        state.batches, state.loss, state.random = 0, 0.0, random.bit_generator.state
        save()
    trainer.model.load_state_dict(state.best_weights, strict=False)
    return state.history


def steps(
    trainer: Trainer, epoch: int, random: np.random.Generator, done: int = 0
) -> Iterator[tuple[int, dict[str, Tensor]]]:
    """Train on an epoch's batches after the first `done`, and yield the number and the losses of each."""
    trainer.start_epoch(trainer.model, epoch)
    model, device = processes.synchronised(trainer.model), next(trainer.model.parameters()).device
    batches = islice(trainer.batches(random), done, None)
    label = f"{trainer.section}, epoch {epoch}"
    for number, batch in enumerate(progress(batches, label, "batches", trainer.batch_count - done), done + 1):
        is_step = number % trainer.accumulate == 0 or number == trainer.batch_count
        with model.no_sync() if isinstance(model, DistributedDataParallel) and not is_step else nullcontext():
            with autocast(device, trainer.precision):
                losses = trainer.losses(model, batch)
            (torch.stack(list(losses.values())).sum() / trainer.accumulate).backward()
        if is_step:
            take_step(trainer.schedule, trainer.clip_norm)
        yield number, {task: loss.detach() for task, loss in losses.items()}


def _record(trainer: Trainer, state: TrainingState, recent: list[dict[str, Tensor]]) -> None:
    """Move the losses of the latest batches into the state."""
    state.batches += len(recent)
    for task, losses in grouped(each for batch in recent for each in batch.items()).items():
        state.loss += (total := torch.stack(losses).float().sum().item())
        state.curve.append({"step": _step(trainer, state), "task": task, "loss": total / len(recent)})
    recent.clear()


def _step(trainer: Trainer, state: TrainingState) -> int:
    return math.ceil(((state.epoch - 1) * trainer.batch_count + state.batches) / trainer.accumulate)


@torch.no_grad()
def _end_epoch(trainer: Trainer, state: TrainingState, own_loss: float) -> None:
    trainer.model.eval()
    trained = float(np.mean(processes.gathered(own_loss)))
    losses = processes.gathered(trainer.validate())[0]  # so that all stop together
    validation = sum(losses.values())
    validated = f", on validation {validation:.3f}" if losses else ""
    log.info("%s, epoch %d: loss %.3f%s", trainer.section, state.epoch, trained, validated)
    if not math.isfinite(trained + validation):
        fix = f"Lower the learning rates or change the model under `{trainer.section}` in params.yaml."
        raise TodoliteError(f"Training diverged. {fix}")
    if losses and all(validation < earlier["validation"] for earlier in state.history):
        state.best_epoch, state.best_weights = state.epoch, weights_of(trainer.model)
    step = _step(trainer, state)
    state.curve += [{"step": step, "task": task, "validation": loss} for task, loss in losses.items()]
    state.history.append({"epoch": state.epoch, "train": trained, "validation": validation, **losses})
