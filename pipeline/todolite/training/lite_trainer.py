"""How LITE is trained (paper, section 4.2.1)."""

from collections.abc import Iterator
from functools import partial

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


def lite_trainer(model: Lite, examples: Examples, params: TrainParams) -> Trainer:
    device = best_device()

    def start_epoch(model: Lite, epoch: int) -> None:
        encoder, is_tuned = model.train().encoder, epoch > params.frozen_epochs
        encoder.pretrained.requires_grad_(is_tuned).train(is_tuned and params.encoder_dropout)
        encoder.word_embeddings.requires_grad_(is_tuned and not params.freeze_embeddings)

    def batches(random: np.random.Generator) -> Iterator[Batch]:
        rank, world_size = processes.rank(), processes.count()

        def own(random: np.random.Generator) -> Iterator[Batch]:
            """Every process draws the same batches, and keeps its share of each."""
            whole = examples.batches("train", params.batch_size, random)
            return (share(batch, rank, world_size) for batch in whole)

        loaded = prefetched(own, random, pin=True) if device.type == "cuda" else own(random)
        return (moved(batch, device) for batch in loaded)

    def validate() -> dict[str, float]:
        same_draws = np.random.default_rng(params.seed)
        totals: dict[str, float] = {}
        for batch in examples.batches("validation", params.batch_size, same_draws):
            with autocast(device, params.precision):
                for task, loss in model(moved(batch, device)).items():
                    totals[task] = totals.get(task, 0) + loss.item() * len(batch.ids)
        return {task: total / sum(examples.sizes["validation"]) for task, total in totals.items()}

    settings = {"seed", "epochs", "precision", "patience", "accumulate", "clip_norm", "checkpoint_steps"}
    return Trainer(
        section="train",
        model=model,
        batches=batches,
        batch_count=examples.batch_count("train", params.batch_size),
        optimizer=adamw(model.to(device), model.encoder.pretrained, params),
        make_schedule=partial(warm_up_and_decay, warmup=params.warmup),
        validate=validate,
        start_epoch=start_epoch,
        patience_from=params.frozen_epochs,  # a plateau before then says nothing of the epochs after
        **params.model_dump(include=settings),
    )
