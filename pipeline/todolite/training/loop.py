"""The training loop (paper, section 4.2.1)."""

import logging
import math
from copy import deepcopy

import numpy as np
import torch

from todolite.errors import TodoliteError
from todolite.model.hardware import autocast, best_device
from todolite.model.lite import Lite
from todolite.params import TrainParams
from todolite.progress import progress
from todolite.training.examples import Examples
from todolite.training.schedule import take_step, warm_up_and_decay

log = logging.getLogger(__name__)


def train(model: Lite, examples: Examples, params: TrainParams) -> list[dict[str, float]]:
    """Leave `model` at its best epoch, and return each epoch's losses."""
    device, random = best_device(), np.random.default_rng(params.seed)
    model.to(device)
    batches = math.ceil(len(examples.rows["train"]) / params.batch_size)
    optimizer = _optimizer(model, params)
    schedule = warm_up_and_decay(
        optimizer, params.epochs * math.ceil(batches / params.accumulate), params.warmup
    )

    history, best_loss, best_epoch, best_weights = [], math.inf, 0, {}
    for epoch in range(1, params.epochs + 1):
        _set_trainable(model, epoch > params.frozen_epochs, params)
        total = torch.zeros((), device=device)
        stream = examples.batches("train", params.batch_size, random, device)
        for number, batch in enumerate(progress(stream, f"training, epoch {epoch}", "batches", batches), 1):
            with autocast(device):
                loss = torch.stack(list(model(batch).values())).sum()
            (loss / params.accumulate).backward()
            total += loss.detach()
            if number % params.accumulate == 0 or number == batches:
                take_step(schedule, params.clip_norm)

        losses = _validate(model, examples, params, device)
        validation = sum(losses.values())
        history.append({"epoch": epoch, "train": total.item() / batches, "validation": validation, **losses})
        log.info("epoch %(epoch)d: loss %(train).3f, on validation %(validation).3f", history[-1])
        if not math.isfinite(validation):
            raise TodoliteError("Training diverged. Lower the learning rates under `train` in params.yaml.")
        if validation < best_loss:
            best_loss, best_epoch, best_weights = validation, epoch, deepcopy(model.state_dict())
        # A plateau of the frozen phase says nothing about the epochs after it.
        elif epoch - max(best_epoch, params.frozen_epochs) >= params.patience:
            log.info("Stopping early: epoch %d was the best", best_epoch)
            break
    model.load_state_dict(best_weights)
    return history


def _optimizer(model: Lite, params: TrainParams) -> torch.optim.AdamW:
    groups = [
        {
            "params": [
                weight
                for name, weight in model.named_parameters()
                if name.startswith("encoder.transformer.") == pretrained and (weight.ndim > 1) == decays
            ],
            "lr": params.encoder_learning_rate if pretrained else params.head_learning_rate,
            "weight_decay": params.weight_decay if decays else 0.0,
        }
        for pretrained in (True, False)
        for decays in (True, False)
    ]
    return torch.optim.AdamW(groups, fused=True)


def _set_trainable(model: Lite, tune_encoder: bool, params: TrainParams) -> None:
    model.train()
    transformer = model.encoder.transformer
    transformer.requires_grad_(tune_encoder).train(tune_encoder and params.encoder_dropout)
    transformer.get_input_embeddings().requires_grad_(tune_encoder and not params.freeze_embeddings)


@torch.no_grad()
def _validate(model: Lite, examples: Examples, params: TrainParams, device: torch.device) -> dict[str, float]:
    model.eval()
    same_draws = np.random.default_rng(params.seed)
    totals: dict[str, float] = {}
    for batch in examples.batches("validation", params.batch_size, same_draws, device):
        with autocast(device):
            for task, loss in model(batch).items():
                totals[task] = totals.get(task, 0) + loss.item() * len(batch.ids)
    return {task: total / len(examples.rows["validation"]) for task, total in totals.items()}
