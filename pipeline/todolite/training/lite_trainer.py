"""How LITE is trained (paper, section 4.2.1)."""

import math
from collections.abc import Iterator

import numpy as np

from todolite.model.hardware import autocast, best_device
from todolite.model.lite import Batch, Lite
from todolite.params import TrainParams
from todolite.training import processes
from todolite.training.examples import Examples
from todolite.training.loading import moved, prefetched, share
from todolite.training.loop import Trainer
from todolite.training.optimizers import adamw
from todolite.training.schedule import warm_up_and_decay


class LiteTrainer(Trainer):
    model: Lite

    def __init__(self, model: Lite, examples: Examples, params: TrainParams) -> None:
        self._examples, self._params, self._device = examples, params, best_device()
        count = examples.batch_count("train", params.batch_size)
        optimizer = adamw(model.to(self._device), model.encoder.pretrained, params)
        steps = params.epochs * math.ceil(count / params.accumulate)
        super().__init__(
            section="train",
            model=model,
            schedule=warm_up_and_decay(optimizer, steps, params.warmup),
            batch_count=count,
            patient_until=params.frozen_epochs,  # a plateau before then says nothing of the epochs after
            **params.model_dump(
                include={"seed", "epochs", "patience", "accumulate", "clip_norm", "checkpoint_steps"}
            ),
        )

    def start_epoch(self, epoch: int) -> None:
        params, encoder = self._params, self.model.train().encoder
        is_tuned = epoch > params.frozen_epochs
        encoder.pretrained.requires_grad_(is_tuned).train(is_tuned and params.encoder_dropout)
        encoder.word_embeddings.requires_grad_(is_tuned and not params.freeze_embeddings)

    def batches(self, random: np.random.Generator) -> Iterator[Batch]:
        rank, count = processes.rank(), processes.count()

        def own(random: np.random.Generator) -> Iterator[Batch]:
            """Every process draws the same batches, and keeps its share of each."""
            whole = self._examples.batches("train", self._params.batch_size, random)
            return (share(batch, rank, count) for batch in whole)

        batches = prefetched(own, random, pin=True) if self._device.type == "cuda" else own(random)
        return (moved(batch, self._device) for batch in batches)

    def validate(self) -> dict[str, float]:
        same_draws = np.random.default_rng(self.seed)
        totals: dict[str, float] = {}
        for batch in self._examples.batches("validation", self._params.batch_size, same_draws):
            with autocast(self._device):
                for task, loss in self.model(moved(batch, self._device)).items():
                    totals[task] = totals.get(task, 0) + loss.item() * len(batch.ids)
        return {task: total / sum(self._examples.sizes["validation"]) for task, total in totals.items()}
