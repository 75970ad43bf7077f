"""How LITE is trained (paper, section 4.2.1)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, repeat

import numpy as np

from todolite.model.extractor import IntentEncoder
from todolite.model.hardware import autocast, best_device
from todolite.model.multitask import Batch, MultiTask
from todolite.params import TrainParams
from todolite.training import processes
from todolite.training.examples import Examples
from todolite.training.loading import moved, prefetched, share
from todolite.training.loop import Trainer
from todolite.training.optimizers import adamw
from todolite.training.schedule import warm_up_and_decay
from todolite.training.tasks.task import Phase

REHEARSED = 32


def lite_trainer(model: MultiTask, examples: Examples, params: TrainParams) -> Trainer:
    device = best_device()

    def start_epoch(model: MultiTask, epoch: int) -> None:
        encoder, is_tuned = model.train().encoder, epoch > params.frozen_epochs
        encoder.pretrained.requires_grad_(is_tuned).train(is_tuned and params.encoder_dropout)
        encoder.word_embeddings.requires_grad_(is_tuned and not params.freeze_embeddings)
        if isinstance(encoder, IntentEncoder) and encoder.layers:
            encoder.layers.requires_grad_(is_tuned)  # its start token is read in every layer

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

    frozen_rate = params.frozen_learning_rate or 0
    frozen_share = params.frozen_epochs / params.epochs if frozen_rate else 0
    settings = {"seed", "epochs", "precision", "patience", "accumulate", "clip_norm", "checkpoint_steps"}
    return Trainer(
        section="train",
        model=model,
        batches=batches,
        batch_count=examples.batch_count("train", params.batch_size),
        optimizer=adamw(model.to(device), model.encoder.pretrained, params),
        make_schedule=partial(
            warm_up_and_decay, warmup=params.warmup, first_share=frozen_share, first_rate=frozen_rate
        ),
        validate=validate,
        start_epoch=start_epoch,
        patience_from=params.frozen_epochs,  # a plateau before then says nothing of the epochs after
        **params.model_dump(include=settings),
    )


def phase_trainer(model: MultiTask, examples: Examples, phase: Phase, params: TrainParams) -> Trainer:
    """A phase is one long epoch. Each step also rehearses the other tasks."""
    rates = dict.fromkeys(("encoder_learning_rate", "head_learning_rate"), phase.learning_rate)
    changes = {"epochs": 1, "frozen_epochs": 0, "accumulate": 1, "batch_size": REHEARSED, **rates}
    rehearsal = lite_trainer(model, examples, params.model_copy(update=changes))

    def batches(random: np.random.Generator) -> Iterator[Batch]:
        others = chain.from_iterable(map(rehearsal.batches, repeat(random.spawn(1)[0])))
        # Every process takes the task's whole batch, whose rows are compared with each other.
        for own, batch in zip(phase.draw(random), others, strict=False):
            yield moved(batch._replace(labels=batch.labels | {phase.task: own}), best_device())

    return replace(rehearsal, batches=batches, batch_count=phase.steps)
